// The inputs that the fire's importers share.
#pragma once

#include "base/fields.hpp"
#include "formats/names.hpp"
#include "scene/fire_source.hpp"

namespace wildfire::scenefile {

/// The source file, and the import settings by key. A callback runs only if its setting is present.
struct ImportContext {
    const InputFile& file;
    const ImportSettingReader& reader;
    const FireImport& options;

    bool has(std::string_view key) const { return reader.has(getImportSetting(key)); }

    std::string getName(std::string_view key) const {
        return reader.getName(getImportSetting(key));
    }

    /// Leaves `target` unchanged if the setting is absent.
    template <typename Number>
    void read(std::string_view key, Number& target) const {
        if (has(key))
            target = static_cast<Number>(reader.readNumber(getImportSetting(key)));
    }

    template <typename Number>
    void read(std::string_view key, std::optional<Number>& target) const {
        if (has(key))
            read(key, target.emplace());
    }

    void readText(std::string_view key, const std::function<void(std::string_view)>& parse) const {
        if (has(key))
            reader.readText(getImportSetting(key), parse);
    }

    void readFiles(std::string_view key, const std::function<void(InputFile)>& parse) const {
        if (has(key))
            reader.readFiles(getImportSetting(key), parse);
    }

    void readMaterialRules(const ImportSettingReader::RuleParser& parse) const {
        if (has("materials"))
            reader.readMaterialRules(getImportSetting("materials"), parse);
    }

    void reject(const Keys& keys, std::string_view reason) const {
        for (const std::string_view key : keys) {
            if (has(key))
                reader.reject(getImportSetting(key), reason);
        }
    }

    template <typename Parse>
    std::invoke_result_t<Parse> parseSource(const Parse& parse) const {
        std::invoke_result_t<Parse> result;
        reader.parseSource([&] { result = parse(); });
        return result;
    }

    /// Whether a rule names something other than a kind.
    bool namesFireMaterial() const {
        bool isNamed = false;
        readMaterialRules([&](std::string_view /*key*/, std::string_view material) {
            isNamed |= !formats::findName(material, kEnumNames<MaterialKind>);
        });
        return isNamed;
    }

    /// Reads the members that VoxSettings and LandscapeSettings share.
    template <typename Settings>
    Settings readLevelSettings() const {
        Settings settings;
        if (namesFireMaterial())
            settings.fireMaterials = options.addFireMaterials({});
        readMaterialRules([&](std::string_view key, std::string_view material) {
            settings.materials.push_back(parseMaterialRule(key, material, settings.fireMaterials));
        });
        read("maxCells", settings.maxCells);
        return settings;
    }
};

/// Imports a heightmap, an elevation grid or a fuel grid. Appends to `fuelNotices`.
Level importLandscape(const ImportContext& context, std::vector<std::string>& fuelNotices);

} // namespace wildfire::scenefile
