<?xml version="1.0"?>
<!-- A game that scrolls sideways. -->
<bulletml type="horizontal">
  <action label="top">
    <fire>
      <direction type="absolute">30</direction>
      <bullet>
        <action>
          <accel><horizontal>1</horizontal><vertical>3</vertical><term>10</term></accel>
          <wait>15</wait>
          <accel><horizontal type="sequence">0.1</horizontal><vertical type="relative">-1</vertical><term>10</term></accel>
          <changeDirection><direction type="absolute">200</direction><term>20</term></changeDirection>
          <fire><direction type="relative">40</direction><bullet/></fire>
          <fire><direction>10</direction><bullet/></fire>
        </action>
      </bullet>
    </fire>
  </action>
</bulletml>
