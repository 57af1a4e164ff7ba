#!/bin/sh
# To double-click on macOS. Terminal's 24 lines are too few for the addresses and the QR code.
[ -t 1 ] && printf '\033[8;34;100t'
exec "$(dirname -- "$0")/run" serve --lan --open "$@"
