// One call into each optional part.
#include <salvo/bulletml/read.hpp>
#include <salvo/checksum.hpp>
#include <salvo/json.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
    const salvo::Vec<2> v{3, 4};
    const bool works = salvo::write_json(v) == "[3,4]" && salvo::checksum(v) != salvo::checksum(-v) &&
                       salvo::bulletml::read(R"(<bulletml><action label="top"/></bulletml>)");
    return works ? 0 : 1;
}
