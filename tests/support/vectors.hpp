// Reads the worked cases in tests/vectors, one JSON object a line.
#pragma once

#include "test.hpp"

#include <nlohmann/json.hpp>

#include <fstream>
#include <string>
#include <vector>

namespace test {

using Json = nlohmann::json;

/// The cases of one file, which must hold `count` of them.
inline std::vector<Json> cases(const std::string& name, std::size_t count) {
    std::ifstream file(std::string(SALVO_TESTS_DIR) + "/vectors/" + name + ".jsonl");
    std::vector<Json> all;
    for (std::string line; std::getline(file, line);) all.push_back(Json::parse(line));
    REQUIRE(all.size() == count);
    return all;
}

template <std::size_t N>
salvo::Vec<N> vec(const Json& list) {
    REQUIRE(list.size() == N);
    return salvo::detail::make_vec<N>([&](std::size_t k) { return list[k].get<salvo::i32>(); });
}

}  // namespace test
