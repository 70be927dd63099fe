#include "consequences/timberborn/timber_file.hpp"

#include "base/format.hpp"
#include "support/sources.hpp"
#include "support/test_files.hpp"

#include <zip.h>

namespace wildfire::test {

std::string makeZip(std::string_view content, const char* name) {
    const ScratchDirectory directory;
    const std::filesystem::path path = directory / "archive.zip";
    zip_t* archive = zip_open(path.string().c_str(), ZIP_CREATE, nullptr);
    zip_file_add(archive, name, zip_source_buffer(archive, content.data(), content.size(), 0), 0);
    zip_close(archive);
    return readText(path);
}

TimberFile::TimberFile(int width, int height) : width_(width), height_(height) {
    for (int i = 0; i < width * height; ++i)
        voxels_ += "1 ";
}

TimberFile TimberFile::fromSide(const std::vector<std::string_view>& layers) {
    TimberFile file(static_cast<int>(layers.front().size()), 1);
    file.voxels_.clear();
    for (std::size_t row = layers.size(); row > 0; --row) {
        for (const char voxel : layers[row - 1])
            file.voxels_ += voxel == '#' ? "1 " : "0 ";
    }
    return file;
}

TimberFile& TimberFile::addSingleton(std::string_view name, std::string_view members) {
    singletons_ += formatText(R"(,"{}":{{{}}})", name, members);
    return *this;
}

TimberFile& TimberFile::addEntity(std::string_view name, Position position,
                                  std::string_view placement, std::string_view components) {
    const auto comma = [](std::string_view members) {
        return members.empty() ? "" : ",";
    };
    entities_ += formatText(R"({}{{"Template":"{}","Components":{{"BlockObject":)"
                            R"({{"Coordinates":{{"X":{},"Y":{},"Z":{}}}{}{}}}{}{}}}}})",
                            comma(entities_), name, position.x, position.y, position.z,
                            comma(placement), placement, comma(components), components);
    return *this;
}

std::string TimberFile::json() const {
    return formatText(R"({{"GameVersion":"0.7.10","Singletons":{{)"
                      R"("MapSize":{{"Size":{{"X":{},"Y":{}}}}},)"
                      R"("TerrainMap":{{"Voxels":{{"Array":"{}"}}}}{}}},"Entities":[{}]}})",
                      width_, height_, voxels_, singletons_, entities_);
}

TimberbornWorld TimberFile::read(const TimberbornSettings& settings) const {
    return readTimberborn(makeSource(makeZip(json()), "maps/small.timber"), settings);
}

} // namespace wildfire::test
