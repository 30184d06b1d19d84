"""`novus-workbook play`: the server for the GM, the players and the TV."""
