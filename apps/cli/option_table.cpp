#include "cli/option_table.hpp"

#include "base/error_context.hpp"

#include <array>

namespace wildfire::cli {

std::vector<std::string> listSubcommandNames(unsigned mask) {
    // In the order of their bits.
    constexpr std::array kNames = {"run", "view", "preview", "replay", "sweep", "init"};
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < kNames.size(); ++bit) {
        if (((mask >> bit) & 1U) != 0)
            names.emplace_back(kNames[bit]);
    }
    return names;
}

void parseOptionValue(const std::string& name, const std::string& value,
                      const OptionParser& parse) {
    callWithContext(formatText("{} \"{}\"", name, value), [&] { parse(value); });
}

void RawOptions::parse(const std::string& name, const OptionParser& parser) const {
    if (const auto found = values.find(name); found != values.end()) {
        for (const std::string& value : found->second)
            parseOptionValue(name, value, parser);
    }
}

} // namespace wildfire::cli
