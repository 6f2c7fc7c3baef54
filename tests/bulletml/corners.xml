<?xml version="1.0"?>
<!-- The rules that BulletML's reference leaves open. `./dev bulletml` holds each against libbulletml. -->
<bulletml>
  <action label="top-sequences">
    <fire><direction type="sequence">50</direction><speed type="sequence">3</speed><bullet/></fire>
    <changeSpeed><speed type="relative">0.25</speed><term>0</term></changeSpeed>
    <fire><direction type="sequence">50</direction><speed type="sequence">3</speed><bullet/></fire>
    <fire>
      <direction type="absolute">10</direction><speed>2</speed>
      <bullet><speed type="sequence">1</speed><direction type="sequence">15</direction></bullet>
    </fire>
    <fire><bulletRef label="twice"/></fire>
    <fireRef label="shot"><param>70</param></fireRef>
  </action>

  <action label="top-counts">
    <repeat><times>-2</times><action><fire><bullet/></fire><wait>0.9</wait></action></repeat>
    <repeat><times>2.9</times><action><fire><bullet/></fire><wait>2.5</wait></action></repeat>
    <wait>-4</wait>
    <fire><bulletRef label="relay"/></fire>
    <fire><bulletRef label="drifter"/></fire>
    <fire><direction type="absolute">0</direction><bulletRef label="turner"><param>180</param></bulletRef></fire>
    <fire><direction type="absolute">180</direction><bulletRef label="turner"><param>0</param></bulletRef></fire>
    <fire><direction type="absolute">180</direction><bulletRef label="turner"><param>360</param></bulletRef></fire>
    <fire><direction type="absolute">350</direction><bulletRef label="turner"><param>-700</param></bulletRef></fire>
    <wait>20</wait>
    <vanish/>
    <fire><bullet/></fire>
    <wait>1</wait>
    <fire><bullet/></fire>
  </action>

  <action label="top-outlived">
    <repeat><times>99</times><action><fire><bullet/></fire><wait>1</wait></action></repeat>
  </action>

  <fire label="shot">
    <direction type="absolute">$1</direction><speed>$2 * 2</speed>
    <bullet><action><wait>3</wait><fire><direction type="relative">$1</direction><bullet/></fire></action></bullet>
  </fire>

  <bullet label="twice"><speed>2</speed></bullet>
  <bullet label="twice"><speed>3</speed></bullet>

  <!-- Each action takes a tick, but a wait or a change that follows counts from before that tick. -->
  <bullet label="relay">
    <actionRef label="last"/>
    <action><fire><speed>1</speed><bullet/></fire></action>
    <action><fire><speed>2</speed><bullet/></fire></action>
    <action>
      <changeSpeed><speed>9</speed><term>5</term></changeSpeed>
      <wait>1</wait>
      <fire><speed>3</speed><bullet/></fire>
      <repeat><times>2</times><action><wait>3</wait></action></repeat>
    </action>
  </bullet>
  <action label="last"><fire><speed type="relative">4</speed><bullet/></fire></action>

  <bullet label="turner">
    <action><changeDirection><direction type="absolute">$1</direction><term>30</term></changeDirection></action>
  </bullet>

  <bullet label="drifter">
    <action>
      <accel><horizontal>2</horizontal><term>10</term></accel>
      <wait>5</wait>
      <accel><horizontal type="relative">-3</horizontal><vertical type="sequence">0.2</vertical><term>8</term></accel>
      <changeSpeed><speed type="sequence">-0.2</speed><term>12.7</term></changeSpeed>
      <changeDirection><direction type="sequence">20</direction><term>25</term></changeDirection>
      <wait>30</wait>
      <changeDirection><direction>0</direction><term>-3</term></changeDirection>
    </action>
  </bullet>
</bulletml>
