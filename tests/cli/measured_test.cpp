// Tables of measured mass loss, as spreadsheets and loggers write them.
#include "files.hpp"

namespace wildfire::test {
namespace {

class MeasuredTable : public ProgramTest {};

TEST_F(MeasuredTable, EquivalentLayoutsGiveTheSameCurve) {
    for (const char* table :
         {"case,time_s,mass_loss_rate_kg_s\n\"dry\nfir\",0,0\n\"dry\nfir\",2,0.2\n",
          "time_s,mass_loss_rate_kg_s\n0,0\n1,\n1.5,#N/A\n2,0.2\n",
          "\"Time\n(s)\";mass_loss_rate_kg_s\n[s];[kg/s]\n0;0\n2;0,2\n"}) {
        directory.write("a.csv", table);
        const ProcessResult result = wildfire("run --scenario forest-fir --cell-size 0.5 --ticks 0 "
                                              "--plot a.svg --measured a.csv");
        EXPECT_TRUE(containsAll(result.out, {"a peak of 0.200 kg/s at 2.0 s; 0.20 kg lost"}))
            << table;
    }
}

TEST_F(MeasuredTable, ErrorsLocateTheirCause) {
    const std::map<std::string, Arguments> causes = {
        {"min,g/s\n1,2\n", {"line 2", "g/s", "units s and kg/s"}},
        {"0,0\n1\n", {"line 3", "1 field", "header has 2"}},
        {"0,0\n,2\n", {"line 3", "time_s is \"\""}},
        {"0,\"0\n1,2\n", {"line 2", "no closing quote"}}};
    for (const auto& [rows, cause] : causes) {
        directory.write("a.csv", "time_s,mass_loss_rate_kg_s\n" + rows);
        EXPECT_TRUE(failed(withoutVulkan("doctor a.csv"), 2, cause));
    }
}

} // namespace
} // namespace wildfire::test
