#include "bench.hpp"

namespace {

#ifdef SALVO_BENCH_FORCED
constexpr bool forced = true;
#else
constexpr bool forced = false;
#endif

}  // namespace

void bench::add(const Row& row, const std::string& contender, const std::function<void(benchmark::State&)>& run) {
    if (forced && contender != "salvo") return;  // a baseline has no back ends
    const std::string name = row.work + '/' + std::to_string(row.size) + '/' + contender;
    benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(row.rounds)->UseManualTime();
}

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
    benchmark::AddCustomContext(forced ? "forced_back_end" : "chosen_back_end", std::string(salvo::simd_name()));
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
