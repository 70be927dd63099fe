#include "files.hpp"

#include "base/format.hpp"
#include "base/system.hpp"

#include <nlohmann/json.hpp>
#include <spng.h>
#include <zip.h>

#include <memory>
#include <stdexcept>

namespace wildfire::test {
namespace {

void require(bool condition, const std::string& failure) {
    if (!condition)
        throw std::runtime_error(failure);
}

/// `value` is called for each x in turn, `rows` times over.
template <typename Function>
std::string tokens(int side, int rows, Function value) {
    std::string text;
    for (int index = 0; index < side * rows; ++index)
        text += formatText("{}{}", index > 0 ? " " : "", value(index % side, index / side));
    return text;
}

std::string worldJson(const FlatTimberborn& map) {
    constexpr int kLayers = 6;
    const auto isSolid = [&](int x, int row) {
        return row / map.side < (map.hasCliff && x == 0 ? 5 : 2) ? 1 : 0;
    };
    const auto plane = [&](int value) {
        return tokens(map.side, map.side, [=](int, int) { return value; });
    };

    nlohmann::json world = {{"GameVersion", "0.7.10.0"}, {"Entities", nlohmann::json::array()}};
    nlohmann::json& singletons = world["Singletons"];
    singletons["MapSize"]["Size"] = {{"X", map.side}, {"Y", map.side}};
    singletons["TerrainMap"]["Voxels"]["Array"] = tokens(map.side, map.side * kLayers, isSolid);
    singletons["WaterMapNew"] = {{"Levels", 1}, {"WaterColumns", {{"Array", plane(0)}}}};
    singletons["SoilMoistureSimulator"] = {{"Size", 1},
                                           {"MoistureLevels", {{"Array", plane(map.moisture)}}}};
    if (!map.savedWind.empty())
        singletons["WindService"] = nlohmann::json::parse(map.savedWind);
    if (!map.entity.empty()) {
        nlohmann::json& entity = world["Entities"][0];
        entity["Template"] = map.entity;
        entity["Components"]["BlockObject"]["Coordinates"] = {{"X", 1}, {"Y", 1}, {"Z", 2}};
    }
    return world.dump();
}

} // namespace

FireMap parseMapRows(const Arguments& rows) {
    const std::map<char, Cell> palette = {
        {'.', cells::kAir},
        {'#', cells::kBare},
        {'~', cells::kWater},
        {'"', cells::kGrass},
        {',', cells::kGrass.withWater(3)},
        {'x', cells::kGrass.withFuel(0)},
        {'*', cells::kGrass.withHeat(15)},
    };
    FireMap map({static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), 1});
    map.name = "drawn";
    for (int y = 0; y < map.grid.height(); ++y) {
        for (int x = 0; x < map.grid.width(); ++x) {
            const Cell cell = palette.at(rows[rows.size() - 1 - y][x]);
            map.set({x, y, 0}, cell, {guessKind(cell)});
        }
    }
    return map;
}

void saveFixture(const std::filesystem::path& path, const FireMap& map) {
    const std::string json = writeFixture(map);
    system::writeFile(path, std::as_bytes(std::span(json)));
}

void saveTimberborn(const std::filesystem::path& path, const FlatTimberborn& map) {
    const std::string json = worldJson(map);
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    require(zip != nullptr, "cannot create " + path.string());
    zip_file_add(zip, "world.json", zip_source_buffer(zip, json.data(), json.size(), 0), 0);
    require(zip_close(zip) == 0, "cannot write " + path.string());
}

FireMap loadFixture(const std::filesystem::path& path) {
    return readFixture({system::readFile(path), path.string()});
}

Capture loadCapture(const std::filesystem::path& path) {
    return readCapture({system::readFile(path), path.string()});
}

Image loadPng(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = system::readFile(path);
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(0), spng_ctx_free);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    spng_ihdr header{};
    require(spng_get_ihdr(png.get(), &header) == 0, path.string() + " is no PNG");

    Image image({static_cast<int>(header.width), static_cast<int>(header.height)});
    const std::span<Pixel> pixels = image.pixels();
    require(spng_decode_image(png.get(), pixels.data(), pixels.size_bytes(), SPNG_FMT_RGBA8, 0) ==
                0,
            path.string() + " is damaged");
    return image;
}

JsonValues parseJsonValues(const std::string& text) {
    const nlohmann::json json = nlohmann::json::parse(text);
    require(json.is_object(), "not an object: " + text);
    const nlohmann::json flat = json.flatten();
    JsonValues values;
    for (const auto& [pointer, value] : flat.items())
        values[pointer] = value.dump();
    return values;
}

JsonValues ProgramTest::json(const std::string& arguments) const {
    const ProcessResult result = wildfire(arguments + " --json");
    EXPECT_TRUE(succeeded(result));
    return parseJsonValues(result.out);
}

} // namespace wildfire::test
