// The settings of the fire's importers, listed once for scene files and the command line.
#pragma once

#include <wildfire/fields.hpp>
#include <wildfire/import.hpp>

#include <filesystem>
#include <functional>
#include <vector>

namespace wildfire::scenefile {

using Keys = std::vector<std::string_view>;

struct InputFile {
    std::vector<std::byte> bytes;
    std::string name;      ///< In messages.
    std::string extension; ///< In lower case, with its dot.

    Source source() const { return {bytes, name}; }
};

/// An importer setting, which is both a key of [fire] and a command-line option.
struct ImportSetting {
    enum class Type { Integer, Number, Flag, Name, File, FileList, NameOrFile, MaterialRules };

    std::string_view key;
    std::string usage; ///< The option and its value, such as "--relief N".
    Type type;
    Keys extensions; ///< Of the files that it applies to.
    std::string help;
    FieldRange range = {};         ///< Of an Integer or a Number.
    const char* example = nullptr; ///< If set, `wildfire init` suggests the key for a landscape.
    const char* comment = "";      ///< Follows the key in the output of `wildfire init`.
    Keys choices = {};             ///< The accepted values of a Name, unless the library parses it.

    std::string option() const { return usage.substr(0, usage.find(' ')); }
};

std::span<const ImportSetting> listImportSettings();

/// `key` must be that of one of listImportSettings().
const ImportSetting& getImportSetting(std::string_view key);

/// The values of the import settings in a TOML table or on the command line. An Error from a
/// callback is rethrown with the location of the value.
class ImportSettingReader {
public:
    using RuleParser = std::function<void(std::string_view key, std::string_view material)>;

    virtual ~ImportSettingReader() = default;

    virtual bool has(const ImportSetting& setting) const = 0;
    /// Whether the setting has a meaning here for any source.
    virtual bool isAlwaysApplicable(const ImportSetting& /*setting*/) const { return false; }
    /// The key or the option, for messages.
    virtual std::string getName(const ImportSetting& setting) const = 0;
    /// Throws with the message "NAME `reason`".
    [[noreturn]] virtual void reject(const ImportSetting& setting,
                                     std::string_view reason) const = 0;

    // These require has(setting). A Flag reads as 0 or 1.
    virtual double readNumber(const ImportSetting& setting) const = 0;
    virtual std::size_t readChoice(const ImportSetting& setting) const = 0;
    virtual void readText(const ImportSetting& setting,
                          const std::function<void(std::string_view)>& parse) const = 0;
    virtual void readFiles(const ImportSetting& setting,
                           const std::function<void(InputFile)>& parse) const = 0;
    virtual void readMaterialRules(const ImportSetting& setting, const RuleParser& parse) const = 0;

    /// Reads a file that accompanies another, such as a .prj. Throws if it cannot be read.
    virtual std::vector<std::byte> readSidecar(const std::filesystem::path& path) const = 0;

    /// Calls `parse`, which reads the source file itself.
    virtual void parseSource(const std::function<void()>& parse) const { parse(); }
};

bool isMeshExtension(std::string_view extension);

/// Throws for a setting that does not apply to `extension`, which is empty for a scenario or a
/// save.
void rejectInapplicableSettings(const ImportSettingReader& reader, std::string_view extension);

} // namespace wildfire::scenefile
