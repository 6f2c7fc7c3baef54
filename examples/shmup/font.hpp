// Capitals, digits and the marks that error messages use, as pen strokes.
#pragma once

#include <string_view>

namespace shmup {

/// Pairs of digits are points: x from 0 to 4, then y from 0 at the top to 6. A space lifts the pen.
constexpr std::string_view strokes_of(char letter) {
    switch (letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter) {
    case 'A': return "060110304146 0343";
    case 'B': return "06003041423303 3344453606";
    case 'C': return "4130100105163645";
    case 'D': return "06003041453606";
    case 'E': return "40000646 0333";
    case 'F': return "400006 0333";
    case 'G': return "41301001051636454323";
    case 'H': return "0006 4046 0343";
    case 'I': return "1030 2026 1636";
    case 'J': return "4045361605";
    case 'K': return "0006 401346 0313";
    case 'L': return "000646";
    case 'M': return "0600234046";
    case 'N': return "06004640";
    case 'O': return "100105163645413010";
    case 'P': return "06003041423303";
    case 'Q': return "100105163645413010 2446";
    case 'R': return "06003041423303 2346";
    case 'S': return "413010010213334445361605";
    case 'T': return "0040 2026";
    case 'U': return "000516364540";
    case 'V': return "002640";
    case 'W': return "0016233640";
    case 'X': return "0046 4006";
    case 'Y': return "002340 2326";
    case 'Z': return "00400646";
    case '0': return "100105163645413010 3214";
    case '1': return "112026 1636";
    case '2': return "01103041420646";
    case '3': return "01103041423323 334445361605";
    case '4': return "36300444";
    case '5': return "400003334445361605";
    case '6': return "30100105163645443303";
    case '7': return "004016";
    case '8': return "13020110304142331304051636454433";
    case '9': return "16364541301001021343";
    case '.': return "2526";
    case ',': return "2517";
    case ':': return "2122 2425";
    case ';': return "2122 2517";
    case '"': return "1012 3032";
    case '\'': return "2022";
    case '`': return "1022";
    case '!': return "2023 2526";
    case '?': return "01103041422324 2526";
    case '(': return "30121436";
    case ')': return "10323416";
    case '[': return "30101636";
    case ']': return "10303616";
    case '{': return "30212213242536";
    case '}': return "10212233242516";
    case '<': return "410345";
    case '>': return "014305";
    case '=': return "0242 0444";
    case '+': return "0343 2125";
    case '-': return "1333";
    case '*': return "0244 0442 2125";
    case '/': return "4006";
    case '\\': return "0046";
    case '%': return "4006 0011 3546";
    case '#': return "1016 3036 0242 0444";
    case '_': return "0646";
    case '^': return "122032";
    default: return "";
    }
}

}  // namespace shmup
