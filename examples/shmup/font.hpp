// Capitals, digits and a few marks, as pen strokes.
#pragma once

#include <string_view>

namespace shmup {

/// Pairs of digits are points: x from 0 to 4, then y from 0 at the top to 6. A space lifts the pen.
constexpr std::string_view strokes_of(char letter) {
    constexpr std::string_view capitals[] = {"060110304146 0343",
                                             "06003041423303 3344453606",
                                             "4130100105163645",
                                             "06003041453606",
                                             "40000646 0333",
                                             "400006 0333",
                                             "41301001051636454323",
                                             "0006 4046 0343",
                                             "1030 2026 1636",
                                             "4045361605",
                                             "0006 401346 0313",
                                             "000646",
                                             "0600234046",
                                             "06004640",
                                             "100105163645413010",
                                             "06003041423303",
                                             "100105163645413010 2446",
                                             "06003041423303 2346",
                                             "413010010213334445361605",
                                             "0040 2026",
                                             "000516364540",
                                             "002640",
                                             "0016233640",
                                             "0046 4006",
                                             "002340 2326",
                                             "00400646"};
    constexpr std::string_view digits[] = {
        "100105163645413010 3214",     "112026 1636", "01103041420646",
        "01103041423323 334445361605", "36300444",    "400003334445361605",
        "30100105163645443303",        "004016",      "13020110304142331304051636454433",
        "16364541301001021343"};
    if (letter >= 'a' && letter <= 'z') return capitals[letter - 'a'];
    if (letter >= 'A' && letter <= 'Z') return capitals[letter - 'A'];
    if (letter >= '0' && letter <= '9') return digits[letter - '0'];
    if (letter == '.') return "2526";
    if (letter == ',') return "2517";
    return "";
}

}  // namespace shmup
