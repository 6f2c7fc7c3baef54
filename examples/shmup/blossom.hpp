// The boss's last attack, in BulletML. A game with asset files would read this from one.
#pragma once

#include <salvo/bulletml.hpp>

namespace shmup {

inline constexpr std::string_view blossom_xml = R"(
<bulletml>
  <action label="top">
    <repeat><times>99</times><action>
      <fire><direction>$rand * 360</direction><bulletRef label="seed"/></fire>
      <repeat><times>6</times><action>
        <fire><direction type="sequence">360 / 7</direction><bulletRef label="seed"/></fire>
      </action></repeat>
      <wait>150 - $rank * 50</wait>
    </action></repeat>
  </action>

  <!-- It coasts to a stop, and opens into three rings that curl in turn to the left and to the right. -->
  <bullet label="seed">
    <speed>5</speed>
    <action>
      <changeSpeed><speed>0</speed><term>50</term></changeSpeed>
      <wait>60</wait>
      <actionRef label="ring"><param>1</param></actionRef>
      <actionRef label="ring"><param>-1</param></actionRef>
      <actionRef label="ring"><param>1</param></actionRef>
      <vanish/>
    </action>
  </bullet>

  <action label="ring">
    <repeat><times>12</times><action>
      <fire>
        <direction type="sequence">30</direction>
        <bullet label="petal">
          <speed>0.9</speed>
          <action>
            <changeDirection><direction type="sequence">$1</direction><term>70</term></changeDirection>
            <changeSpeed><speed>1.6 + $rank / 2</speed><term>120</term></changeSpeed>
          </action>
        </bullet>
      </fire>
    </action></repeat>
    <wait>10</wait>
  </action>
</bulletml>)";

/// Compiled once, and shared by every game.
inline std::span<const salvo::bulletml::Program> blossom() {
    static const salvo::bulletml::Program program = *salvo::bulletml::read(blossom_xml);
    return {&program, 1};
}

}  // namespace shmup
