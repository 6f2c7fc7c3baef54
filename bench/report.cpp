// Turns the JSON that the benchmarks wrote into a Markdown table of ratios, and into a data file for the plot.
//   bench_report DATA.tsv RESULTS.json...
// Fails if a benchmark did, or if two contenders in a row got different results or did unlike amounts of work.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Json = nlohmann::json;
using Cells = std::vector<std::string>;

struct Row {
    std::string work, size;
    bool in_bytes = false;                               // else in nanoseconds
    std::map<std::string, std::vector<double>> samples;  // by contender; a forced back end is "salvo <name>"
    std::set<std::string> digests;
    std::map<std::string, double> strikes;  // by contender, where results are too unlike for a digest

    double median(const std::string& contender) const {
        std::vector<double> sorted = samples.at(contender);
        std::sort(sorted.begin(), sorted.end());
        return sorted[sorted.size() / 2];
    }
};

struct Results {
    std::map<int, Row> rows;  // in the order of their registration
    std::string chosen;       // the back end of plain "salvo"
    std::set<std::string> forced;

    Row& row(const std::string& work, const std::string& size, int order) {
        for (auto& [key, known] : rows)
            if (known.work == work && known.size == size) return known;
        Row& added = rows[order];
        added.work = work;
        added.size = size;
        return added;
    }
};

/// Adds one executable's output. That of bench_main, which has every row, comes first.
void read(Results& results, const char* path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error(std::string("cannot read ") + path);
    if (file.peek() == EOF) return;  // the filter matched nothing in it

    const Json json = Json::parse(file);
    const std::string forced = json.at("context").value("forced_back_end", "");
    if (forced.empty())
        results.chosen = json.at("context").at("chosen_back_end");
    else
        results.forced.insert(forced);

    for (const Json& run : json.at("benchmarks")) {
        if (run.at("run_type") != "iteration") continue;
        std::istringstream name(run.at("run_name").get<std::string>());
        if (run.contains("error_message")) throw std::runtime_error(name.str() + ": " + run["error_message"].dump());

        std::string work, size, contender;
        for (std::string* part : {&work, &size, &contender}) std::getline(name, *part, '/');
        if (!forced.empty()) contender += ' ' + forced;

        Row& row = results.row(work, size, run.at("family_index"));
        row.in_bytes = run.contains("bytes");
        row.samples[contender].push_back(run.at(row.in_bytes ? "bytes" : "real_time"));
        if (run.contains("label")) row.digests.insert(run["label"].get<std::string>());
        if (run.contains("strikes")) row.strikes[contender] = run["strikes"];
    }
}

/// About three significant digits.
std::string figure(double value, const std::string& unit) {
    std::ostringstream text;
    text.precision(value < 10 ? 2 : value < 100 ? 1 : 0);
    text << std::fixed << value << unit;
    return text.str();
}

std::string cost(const Row& row, const std::string& contender) {
    const double value = row.median(contender);
    if (row.in_bytes) return figure(value, " B");
    return value < 1e3 ? figure(value, " ns") : value < 1e6 ? figure(value / 1e3, " us") : figure(value / 1e6, " ms");
}

std::string ratio(const Row& row, const std::string& baseline, const std::string& ours) {
    return row.samples.contains(ours) ? figure(row.median(baseline) / row.median(ours), "x") : "";
}

std::string with_commas(std::string digits) {
    for (std::size_t at = digits.size(); at > 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

std::vector<Cells> tabulate(const Results& results) {
    std::vector<Cells> table{{"Work", "Baseline", "Size", "Its cost", "salvo (" + results.chosen + ")", "Ratio"}};
    table[0].insert(table[0].end(), results.forced.begin(), results.forced.end());
    for (const auto& [order, row] : results.rows) {
        if (!row.samples.contains("salvo")) continue;
        for (const auto& [baseline, samples] : row.samples) {
            if (baseline.starts_with("salvo")) continue;
            Cells& cells = table.emplace_back(Cells{row.work, baseline, with_commas(row.size), cost(row, baseline),
                                                    cost(row, "salvo"), ratio(row, baseline, "salvo")});
            for (const std::string& name : results.forced) cells.push_back(ratio(row, baseline, "salvo " + name));
        }
    }
    return table;
}

void print(std::vector<Cells> table) {
    constexpr std::size_t text_columns = 2;  // the rest are numbers
    std::vector<std::size_t> widths(table[0].size());
    for (const Cells& cells : table)
        for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], cells[i].size());

    Cells& rule = *table.emplace(table.begin() + 1);
    for (const std::size_t width : widths)
        rule.push_back(std::string(width - 1, '-') + (rule.size() < text_columns ? '-' : ':'));

    for (const Cells& cells : table) {
        for (std::size_t i = 0; i < cells.size(); ++i)
            std::printf(i < text_columns ? "| %-*s " : "| %*s ", static_cast<int>(widths[i]), cells[i].c_str());
        std::puts("|");
    }
}

void write_data(const Results& results, const char* path) {
    std::ofstream file(path);
    for (const auto& [order, row] : results.rows)
        for (const auto& [contender, samples] : row.samples)
            file << row.work << '\t' << contender << '\t' << row.size << '\t' << row.median(contender) << '\n';
    if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
}

void require_agreement(const Results& results) {
    for (const auto& [order, row] : results.rows)
        if (row.digests.size() > 1) throw std::runtime_error("the results differ in " + row.work + '/' + row.size);
}

/// A game that struck far less often than another would be timed on an easier job.
void require_alike_work(const Row& row) {
    if (row.strikes.empty()) return;
    const std::string name = row.work + '/' + row.size;
    if (!row.strikes.contains("salvo")) throw std::runtime_error("salvo did not play " + name);
    for (const auto& [contender, strikes] : row.strikes) {
        const double share = row.strikes.at("salvo") / strikes;
        if (share > 0.7 && share < 1.4) continue;
        std::ostringstream text;
        text << "unlike work in " << name << ": " << row.strikes.at("salvo") << " strikes for salvo, and " << strikes
             << " for " << contender;
        throw std::runtime_error(text.str());
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3) throw std::runtime_error("usage: bench_report DATA.tsv RESULTS.json...");
    Results results;
    for (int i = 2; i < argc; ++i) read(results, argv[i]);
    const std::vector<Cells> table = tabulate(results);
    if (table.size() == 1) throw std::runtime_error("no row ran with both salvo and a baseline");
    print(table);
    require_agreement(results);
    for (const auto& [order, row] : results.rows) require_alike_work(row);
    write_data(results, argv[1]);
    std::puts(
        "\nIn each row, all contenders that give results gave the same ones, and all games struck about as often.");
} catch (const std::exception& error) {
    std::fprintf(stderr, "bench_report: %s\n", error.what());
    return 1;
}
