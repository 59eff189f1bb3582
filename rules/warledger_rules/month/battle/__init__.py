"""Battles: who fights whom, and the three ways of finding out who wins."""
