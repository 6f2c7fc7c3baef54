<?xml version="1.0"?>
<!-- Rings of seeds that slow to a stop, and open into petals that curl away from each other. -->
<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="ring"><param>0</param><param>2.4</param></actionRef>
        <wait>60</wait>
        <actionRef label="ring"><param>22.5</param><param>4</param></actionRef>
        <wait>60</wait>
      </action>
    </repeat>
  </action>

  <!-- $1: where the ring begins; $2: how fast it flies. -->
  <action label="ring">
    <fire>
      <direction type="absolute">$1</direction>
      <bulletRef label="seed"><param>$2</param></bulletRef>
    </fire>
    <repeat>
      <times>7</times>
      <action>
        <fire>
          <direction type="sequence">45</direction>
          <bulletRef label="seed"><param>$2</param></bulletRef>
        </fire>
      </action>
    </repeat>
  </action>

  <bullet label="seed">
    <speed>$1</speed>
    <action>
      <changeSpeed><speed>0</speed><term>30</term></changeSpeed>
      <wait>30</wait>
      <repeat>
        <times>6 + $rank * 8</times>
        <action>
          <fire><direction type="relative">75</direction><bulletRef label="petal"><param>-1</param></bulletRef></fire>
          <fire><direction type="relative">-75</direction><bulletRef label="sepal"><param>1</param></bulletRef></fire>
          <wait>4</wait>
        </action>
      </repeat>
      <vanish/>
    </action>
  </bullet>

  <bullet label="petal"><speed>1.6</speed><actionRef label="curl"><param>$1</param></actionRef></bullet>
  <bullet label="sepal"><speed>1.6</speed><actionRef label="curl"><param>$1</param></actionRef></bullet>

  <action label="curl">
    <changeDirection><direction type="sequence">$1 * 1.6</direction><term>70</term></changeDirection>
    <wait>70</wait>
    <changeSpeed><speed>2.6</speed><term>60</term></changeSpeed>
  </action>
</bulletml>
