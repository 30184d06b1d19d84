"""`novus-workbook export`: the reference as a site that needs no server."""
