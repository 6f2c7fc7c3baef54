# release                   run the checks that CI has no time for; it takes hours on two cores
./dev lint alone commas
./dev optimized
./dev bench check
./dev bulletml
./dev sanitize gcc clang
./dev fuzz
./dev cross
./dev package
./dev godot all
