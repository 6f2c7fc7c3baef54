# play [OPTION...]          build and play a small shmup, with live pattern files, rewind and replays; try --help
build_shmup
program=$PWD/build/salvo-shmup
cd "$called_from" && "$program" "$@"
