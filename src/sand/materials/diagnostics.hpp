// Errors and warnings that identify an entry of a set, so that a file reader can add the line
// number.
#pragma once

#include "base/fields.hpp"

#include <wildfire/sand/materials.hpp>

#include <cstddef>
#include <string>
#include <utility>

namespace wildfire::sand {

enum class EntryKind : std::uint8_t { Material, Class, Reaction, Pattern };

struct Diagnostic {
    EntryKind kind = EntryKind::Material;
    std::size_t index = 0;
    const char* field = ""; ///< The TOML key; empty for the whole entry.
    std::string message;    ///< Starts with the entry's name.
};

class CompileError : public Error {
public:
    explicit CompileError(Diagnostic diagnostic)
        : Error(ErrorCode::InvalidArgument, diagnostic.message),
          diagnostic_(std::move(diagnostic)) {}

    const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

/// Creates the diagnostics for one entry of a set.
class EntryReporter {
public:
    EntryReporter(const SandMaterials& set, EntryKind kind, std::size_t index);

    Diagnostic makeDiagnostic(const char* field, const std::string& cause) const;
    [[noreturn]] void reject(const char* field, const std::string& cause) const;

    /// Throws unless every number and enum of `entry` is within the range of its field.
    template <HasFields Entry>
    void checkRanges(const Entry& entry) const {
        forEachLeafField(entry, [&]<typename Type>(const FieldInfo& field, const Type& value) {
            if constexpr (NamedEnum<Type>)
                checkRange(field.name, static_cast<int>(value), {0, kEnumNames<Type>.size() - 1});
            else if constexpr (std::is_arithmetic_v<Type>)
                checkRange(field.name, value, field.range);
            else if constexpr (std::same_as<Type, std::optional<double>>)
                checkRange(field.name, value.value_or(field.range.min), field.range);
        });
    }

private:
    void checkRange(const char* field, double value, FieldRange range) const;

    EntryKind kind_;
    std::size_t index_;
    std::string title_;
};

} // namespace wildfire::sand
