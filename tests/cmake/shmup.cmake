# Runs the shmup as a player would. Its rules, rewinds and replay files are tested in shmup_test.cpp.
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

file(REMOVE_RECURSE whole.replay warden.replay stage.replay short.replay frame.bmp unused.replay edited)
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH tests)

# Players keep their replays, so these are never recorded again. The first is from the program of commit 90f9b45.
expect(0 "won after 6145 ticks[^\n]* checksum 785869c8bfb6725c" --replay ${tests}/saves/shmup_raid.replay --no-window)
expect(1 "recorded with salvo 0.1, and no longer plays the same" --replay ${tests}/saves/shmup_warden.replay --no-window)
expect(0 "won after 5653 ticks[^\n]* checksum 879b5b48cad72b41" --replay ${tests}/saves/shmup_warden_2.replay --no-window)
expect(0 "won after 3422 ticks[^\n]* checksum b9f99366276b189d" --replay ${tests}/saves/shmup_stage.replay --no-window)

expect(0 "won after [^\n]* checksum [0-9a-f]+" --autopilot --no-window --act 1 --record whole.replay)
expect(0 "${found}" --replay whole.replay --no-window)

# A replay outlives its pattern files, and so does the first fight. A new game of the Warden says what it lacks.
file(COPY ${tests}/../examples/shmup/patterns/ DESTINATION edited)
expect(0 "won after [^\n]* checksum [0-9a-f]+" --autopilot --no-window --phase 3 --patterns edited --record warden.replay)
file(WRITE edited/corona.salvo "pattern main {\n  fier\n}")
expect(0 "${found}" --replay warden.replay --no-window)
expect(1 "edited/corona.salvo: line 2[^\n]*fier" --patterns edited)
file(REMOVE edited/lantern.salvo)
expect(1 "edited/lantern.salvo: cannot read it" --patterns edited)
expect(0 "stopped after 2 ticks" --autopilot --patterns edited --act 4 --ticks 2 --record short.replay)

# The Stage takes about a minute at each rank.
foreach(rank 1 2 3)
    expect(0 "won after [34][0-9][0-9][0-9] ticks[^\n]* checksum [0-9a-f]+" --autopilot --no-window --stage --rank ${rank}
           --record stage.replay)
endforeach()
expect(0 "${found}" --replay stage.replay --no-window)
expect(1 "edited: stage.salvo: cannot read it" --stage --patterns edited)
expect(0 "stopped after 60 ticks" --autopilot --stage --ticks 60 --record stage.replay)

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
expect(2 "--phase takes a whole number from 1 to 3" --phase 4)
expect(2 "--rank takes a whole number from 1 to 3" --rank 4)
expect(2 "different fights" --stage --act 2)
expect(2 "different fights" --act 2 --phase 2)
expect(2 "--no-window needs --replay or --autopilot" --no-window)
expect(2 "--seed .* cannot go with --replay" --replay whole.replay --seed 2)
expect(0 "usage: salvo-shmup" --help)
