"""`python -m novus_widgets.app`, for where the `novus-workbook` command is not on PATH."""

from novus_widgets.app.cli import main

raise SystemExit(main())
