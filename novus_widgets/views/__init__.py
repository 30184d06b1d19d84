"""Values turned into blocks, HTML and plotly figures."""
