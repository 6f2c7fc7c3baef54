# Runs the shmup as a player would. Its rules, rewinds and replay files are tested in shmup_test.cpp.
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

file(REMOVE whole.replay short.replay frame.bmp unused.replay)

expect(0 "won after [^\n]* checksum [0-9a-f]+" --autopilot --no-window --record whole.replay)
expect(0 "${found}" --replay whole.replay --no-window)

expect(0 "stopped after 30 ticks[^\n]* checksum [0-9a-f]+" --autopilot --no-window --ticks=30 --record short.replay)
expect(0 "${found}" --replay short.replay --screenshot frame.bmp)
file(SIZE frame.bmp size)
if(size LESS 1944000)
    message(FATAL_ERROR "the screenshot has ${size} bytes, too few for 900 by 720 pixels")
endif()

expect(0 "100000 shots: a tick" --stress --ticks 1 --record unused.replay)
if(EXISTS ${CMAKE_CURRENT_BINARY_DIR}/unused.replay)
    message(FATAL_ERROR "a game that was never played left a replay")
endif()

file(APPEND short.replay "?")
expect(1 "short.replay: .*trailing bytes" --replay short.replay)
expect(1 "nowhere/game.replay: cannot write it" --record nowhere/game.replay --ticks 1)
expect(2 "--act takes a whole number from 1 to 6" --act 7)
expect(2 "--no-window needs --replay or --autopilot" --no-window)
expect(2 "--seed .* cannot go with --replay" --replay whole.replay --seed 2)
expect(0 "usage: salvo-shmup" --help)
