module pdfquarry

go 1.23
