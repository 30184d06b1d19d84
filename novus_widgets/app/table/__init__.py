"""`novus-workbook play`: one process that serves the GM, the players and a TV."""
