from warledger.cli import main

raise SystemExit(main())
