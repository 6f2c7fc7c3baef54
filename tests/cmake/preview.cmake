# Gives salvo-preview bad input, and checks both its exit status and what it says.
include(${CMAKE_CURRENT_LIST_DIR}/expect.cmake)

file(WRITE good.json "{}")
file(WRITE typo.xml "<bulletml>\n<action label='top'><wiat>1</wiat></action>\n</bulletml>")
file(WRITE half.json [[{"windup": 0.5}]])
file(WRITE flood.json [[{"rate": {"charge": 70000}}]])
file(WRITE idle.json [[{"pattern": {"Ring": {}}}]])
file(WRITE stray.xml "<bulletml>\n<action label='top'/>\n<vanish/></bulletml>")

expect(0 "idle.json: warning: line 1: [^\n]*fires nothing" --check idle.json)
expect(0 "stray.xml: warning: line 3: <vanish> is ignored" --check stray.xml)
expect(1 "typo.xml: line 2: unknown element \"wiat\".*good.json: ok" --check typo.xml good.json)
expect(1 "half.json: [^\n]*windup: 0.5 is not a whole number" --check half.json)
expect(1 "nowhere.xml: cannot read it" --check nowhere.xml)
expect(1 "flood.json: shots were dropped; .* 65,536" flood.json --ticks 1 --out flood.gif)
