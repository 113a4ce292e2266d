module check

go 1.23

require pdfquarry v0.0.0

replace pdfquarry => ../../../clients/go
