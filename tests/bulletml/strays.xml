<?xml version="1.0"?>
<!-- Strays from the grammar in ways that libbulletml plays. ./dev bulletml compares the two on it. -->
<bulletml name="strays">
  <vanish/>
  <action label="top" note="ignored">
    <repeat>
      <times>3</times>
      <times>9</times>
      <wait>50</wait>
      <actionRef label="pair"><param>9</param></actionRef>
      <action><fire><direction>10</direction><direction>90</direction><bullet><vanish/></bullet></fire></action>
      <action><wait>2</wait><fireRef label="trailing"><param>3</param><wait>1</wait></fireRef></action>
      <actionRef label="pair"><param>2</param></actionRef>
      <repeat><times>2</times><action><wait>1</wait></action><fire><speed type="aim">2</speed><bullet/></fire></repeat>
      <wait>4</wait>
    </repeat>
    <fire>
      <vanish/>
      <bulletRef label="brief"/>
      <bullet><action><wait>9</wait><fire><bulletRef label="brief"/><wait>3</wait></fire><vanish/></action></bullet>
      <wait>5</wait>
    </fire>
    <fire><bulletRef label="brief"/></fire>
  </action>
  <action label="pair"><fire><speed>$1</speed><bullet/></fire></action>
  <fire label="trailing"><bullet/><wait>$1</wait><fire><speed>$1</speed><bullet/></fire></fire>
  <bullet label="brief">
    <action><repeat><times>5</times><action><wait>7</wait></action><vanish/></repeat></action>
  </bullet>
</bulletml>
