# saves                     write the files that tests/saves/ lacks, for a format that is not yet released
need_cmake
need_test_libraries
build test --target test_main
SALVO_REMAKE_SAVES=1 build/test/tests/test_main 'The saved *'
