// Writes glTF files for tests.
#pragma once

#include "base/format.hpp"
#include "fire/levels/mesh_shapes.hpp"

#include <map>
#include <string>

namespace wildfire::test {

class GltfFile {
public:
    /// Appends a JSON object to a top-level array, and returns its index.
    int addItem(const std::string& array, const std::string& json) {
        arrays_[array].push_back(json);
        return static_cast<int>(arrays_[array].size()) - 1;
    }

    template <typename Value>
    int addView(const std::vector<Value>& values, const std::string& members = "") {
        const std::size_t offset = buffer_.size();
        buffer_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value));
        buffer_.resize((buffer_.size() + 3) / 4 * 4);
        return addItem("bufferViews",
                       formatText(R"({{"buffer":0,"byteOffset":{},"byteLength":{}{}}})", offset,
                                  values.size() * sizeof(Value), members));
    }

    /// An element for each of `values`. Each `members` argument is more JSON, after a comma.
    template <typename Value>
    int addAccessor(const std::vector<Value>& values, const char* type, int componentType = 5126,
                    const std::string& members = "") {
        return addItem(
            "accessors",
            formatText(R"({{"bufferView":{},"type":"{}","componentType":{},"count":{}{}}})",
                       addView(values), type, componentType, values.size(), members));
    }

    /// `colour` is three linear channels.
    int addMaterial(const std::string& name, const std::string& colour = "1,1,1",
                    const std::string& members = "") {
        return addItem(
            "materials",
            formatText(R"({{"name":"{}","pbrMetallicRoughness":{{"baseColorFactor":[{},1]}}{}}})",
                       name, colour, members));
    }

    int addMesh(const MeshShape& shape, int material = -1, const std::string& attributes = "") {
        const int positions = addAccessor(shape.positions, "VEC3");
        return addItem(
            "meshes",
            formatText(
                R"({{"primitives":[{{"attributes":{{"POSITION":{}{}}},"indices":{},"material":{}}}]}})",
                positions, attributes, addAccessor(shape.indices, "SCALAR", 5125), material));
    }

    int addNode(const std::string& name, int mesh, const std::string& members = "") {
        return addItem("nodes", formatText(R"({{"name":"{}","mesh":{}{}}})", name, mesh, members));
    }

    const std::string& buffer() const { return buffer_; }

    std::string encodeJson(const std::string& bufferMembers) const {
        std::string json =
            formatText(R"({{"asset":{{"version":"2.0"}},"buffers":[{{"byteLength":{}{}}}])",
                       buffer_.size(), bufferMembers);
        for (const auto& [name, items] : arrays_) {
            json += ",\"" + name + "\":[";
            for (const std::string& item : items)
                json += item + ",";
            json.back() = ']';
        }
        return json + "}";
    }

    std::string encodeGlb() const {
        std::string json = encodeJson("");
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto encodeWord = [](std::size_t value) {
            const auto word = static_cast<std::uint32_t>(value);
            return std::string(reinterpret_cast<const char*>(&word), sizeof word);
        };
        return "glTF" + encodeWord(2) + encodeWord(28 + json.size() + buffer_.size()) +
               encodeWord(json.size()) + "JSON" + json + encodeWord(buffer_.size()) +
               std::string("BIN\0", 4) + buffer_;
    }

private:
    std::map<std::string, std::vector<std::string>> arrays_;
    std::string buffer_;
};

} // namespace wildfire::test
