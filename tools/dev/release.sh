# release                   run the checks that CI has no time for; it takes about an hour
./dev lint alone commas
./dev optimized
./dev bench check
./dev bulletml
./dev sanitize gcc clang
./dev fuzz
./dev cross
./dev package
./dev godot all
