<?xml version="1.0"?>
<!-- Rockets that burst into sparks, which hang for a moment and then fall. -->
<bulletml type="vertical">
  <action label="top"><actionRef label="launch"/></action>

  <action label="launch">
    <fire>
      <direction type="absolute">$rand * 220 - 110</direction>
      <speed>3 + $rand * 4</speed>
      <bulletRef label="rocket"/>
    </fire>
    <wait>40 - $rank * 24</wait>
    <actionRef label="launch"/>
  </action>

  <bullet label="rocket">
    <action>
      <changeSpeed><speed>0</speed><term>45</term></changeSpeed>
      <wait>45</wait>
      <repeat>
        <times>24</times>
        <action>
          <fire>
            <direction type="sequence">7.5</direction>
            <bullet label="spark"><speed>2.6</speed><actionRef label="fall"/></bullet>
          </fire>
          <fire>
            <direction type="sequence">7.5</direction>
            <bullet label="ember"><speed>1.5</speed><actionRef label="fall"/></bullet>
          </fire>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <action label="fall">
    <changeSpeed><speed>0.2</speed><term>50</term></changeSpeed>
    <wait>25</wait>
    <accel><vertical>2.5 + $rank</vertical><term>120</term></accel>
  </action>
</bulletml>
