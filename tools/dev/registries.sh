# registries ADDRESS        write the source archive, and the port and recipe that vcpkg's and Conan's registries take
[ $# -eq 1 ] || fail "registries takes the address of salvo's repository"
need git:git python3:python3
rm -rf build/registries
python3 tools/registries/registries.py "$1" build/registries
