# reference                 write docs/reference.md from the comments in the headers
need python3:python3 doxygen:doxygen
python3 tools/reference/reference.py write
