#include "sand/materials/diagnostics.hpp"

#include "base/format.hpp"

#include <cmath>

namespace wildfire::sand {
namespace {

std::string describeEntry(const SandMaterials& set, EntryKind kind, std::size_t index) {
    switch (kind) {
    case EntryKind::Material:
        return formatText("material \"{}\"", set.materials[index].name);
    case EntryKind::Class:
        return formatText("class \"{}\"", set.classes[index].name);
    case EntryKind::Reaction:
        return formatText(R"(the reaction between "{}" and "{}")", set.reactions[index].between[0],
                          set.reactions[index].between[1]);
    case EntryKind::Pattern:
        break;
    }
    return formatText("pattern \"{}\"", set.patterns[index].rule);
}

} // namespace

EntryReporter::EntryReporter(const SandMaterials& set, EntryKind kind, std::size_t index)
    : kind_(kind), index_(index), title_(describeEntry(set, kind, index)) {}

Diagnostic EntryReporter::makeDiagnostic(const char* field, const std::string& cause) const {
    return {kind_, index_, field, formatText("{}: {}", title_, cause)};
}

void EntryReporter::reject(const char* field, const std::string& cause) const {
    throw CompileError(makeDiagnostic(field, cause));
}

void EntryReporter::checkRange(const char* field, double value, FieldRange range) const {
    if (std::isnan(value) || value < range.min || value > range.max)
        reject(field,
               formatText("{} is {}, but must be {} to {}", field, value, range.min, range.max));
}

} // namespace wildfire::sand
