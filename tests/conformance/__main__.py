import sys

from tests.conformance.running import main

sys.exit(main(sys.argv[1:]))
