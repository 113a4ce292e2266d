#!/usr/bin/env bash
# Installs the extractors that `npm run bench` compares with, into $PEERS. It needs npm and micromamba.
set -eu
PEERS=${PEERS:-${TMPDIR:-/tmp}/pdf-peers}
mkdir -p "$PEERS"
npm install --silent --prefix "$PEERS" @llamaindex/liteparse @firecrawl/pdf-inspector
[ -d "$PEERS/python" ] || micromamba create -y -q -p "$PEERS/python" -c conda-forge python=3.12 pypdfium2 pdfplumber
