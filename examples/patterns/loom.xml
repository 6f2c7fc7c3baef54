<?xml version="1.0"?>
<!-- Two spirals that cross, and every so often a volley of darts at the player. -->
<bulletml type="vertical">
  <action label="top-left">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>5</times>
          <action>
            <fire><direction type="sequence">72 - 1.1</direction><bullet label="warp"><speed>1.7</speed></bullet></fire>
          </action>
        </repeat>
        <wait>7 - $rank * 4</wait>
      </action>
    </repeat>
  </action>

  <action label="top-right">
    <repeat>
      <times>9999</times>
      <action>
        <repeat>
          <times>5</times>
          <action>
            <fire><direction type="sequence">-72 + 1.1</direction><bullet label="weft"><speed>1.7</speed></bullet></fire>
          </action>
        </repeat>
        <wait>7 - $rank * 4</wait>
      </action>
    </repeat>
  </action>

  <action label="top-darts">
    <repeat>
      <times>9999</times>
      <action>
        <wait>90</wait>
        <fire><speed>2.2</speed><bulletRef label="dart"/></fire>
        <repeat>
          <times>3 + $rank * 6</times>
          <action><fire><speed type="sequence">0.25</speed><bulletRef label="dart"/></fire></action>
        </repeat>
      </action>
    </repeat>
  </action>

  <bullet label="dart"/>
</bulletml>
