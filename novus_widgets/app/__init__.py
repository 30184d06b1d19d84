"""The novus-workbook command, the static export and the notebook magics."""
