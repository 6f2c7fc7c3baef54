<?xml version="1.0"?>
<!-- Calls within repeats within calls, so that scripts are saved with something on their stacks. -->
<bulletml>
  <action label="top">
    <changeSpeed><speed>0.3</speed><term>9</term></changeSpeed>
    <repeat><times>3</times><actionRef label="wave"><param>$rand * 90</param><param>2</param></actionRef></repeat>
  </action>

  <action label="wave">
    <repeat><times>$2 + $rank * 2</times><actionRef label="shot"><param>$1 / 3</param></actionRef></repeat>
  </action>

  <action label="shot">
    <fire>
      <direction>$1</direction><speed>0.5 + $rand</speed>
      <bullet label="weaver">
        <action>
          <repeat><times>2</times><actionRef label="weave"><param>-$1</param></actionRef></repeat>
          <changeSpeed><speed>0</speed><term>4</term></changeSpeed>
          <wait>70</wait>
          <vanish/>
        </action>
      </bullet>
    </fire>
    <wait>3</wait>
  </action>

  <action label="weave">
    <changeDirection><direction type="relative">$1</direction><term>7</term></changeDirection>
    <wait>8</wait>
  </action>
</bulletml>
