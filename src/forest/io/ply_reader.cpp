#include <wildfire/forest/files.hpp>

#include "base/checks.hpp"
#include "base/huge_pages.hpp"
#include "forest/io/ply_values.hpp"

#include <algorithm>

namespace wildfire {
namespace formats {
namespace {

constexpr std::int64_t kSpeciesCount = static_cast<int>(Species::Shrub) + 1;

/// A plan, and the line or the vertex index of each of its nodes.
struct PlyRows {
    ForestPlan plan;
    std::string_view locationName;
    std::vector<std::uint32_t> locations = {};
    PlyScenarioMetadata scenario = {};
};

template <typename Values>
class VertexReader {
public:
    VertexReader(Values& values, PlyRows& rows) : values_(values), rows_(rows) {}

    void readRows(const PlyElement& element) {
        // The header's row count is untrusted, so the file size bounds the reservation.
        const std::size_t maxRowCount = std::min<std::size_t>(
            element.rows, values_.countMaxValuesLeft() / element.properties.size());
        reserveToFill(rows_.plan.nodes, maxRowCount);
        reserveToFill(rows_.locations, maxRowCount);
        for (std::uint32_t row = 0; row < element.rows; ++row) {
            values_.startRow(element, row);
            row_ = {};
            for (const PlyProperty& property : element.properties)
                readValue(property);
            values_.finishRow(element);
            row_.node.tree = findOrAddTree();
            rows_.plan.nodes.push_back(row_.node);
            rows_.locations.push_back(values_.getLocation());
        }
    }

    /// Sorts the trees by id, so that the result does not depend on row order.
    void listTrees(const PlyMetadata& metadata) {
        std::vector<std::uint32_t> sortedIndices(trees_.size());
        for (const auto& [id, tree] : trees_) {
            sortedIndices[tree.index] = static_cast<std::uint32_t>(rows_.plan.trees.size());
            rows_.plan.trees.emplace_back(metadata.tree(id)).species = tree.species;
        }
        for (NodePlan& node : rows_.plan.nodes)
            node.tree = sortedIndices[node.tree];
    }

private:
    struct Row {
        NodePlan node;
        std::int64_t tree = 0;
        Species species = Species::Conifer;
    };

    struct Tree {
        std::uint32_t index; ///< In order of first appearance.
        Species species;
    };

    std::uint32_t findOrAddTree() {
        if (lastTree_ == trees_.end() || lastTree_->first != row_.tree) {
            const Tree newTree = {static_cast<std::uint32_t>(trees_.size()), row_.species};
            lastTree_ = trees_.try_emplace(row_.tree, newTree).first;
        }
        return lastTree_->second.index;
    }

    [[gnu::flatten]] void readValue(const PlyProperty& property) {
        const std::string_view name = property.name;
        NodePlan& node = row_.node;
        auto& value = values_.as(property.type);
        switch (property.role) {
        case PlyRole::Tree:
            row_.tree = value.integer(name, -kMaxPlyId, kMaxPlyId);
            break;
        case PlyRole::Unit:
            node.module = static_cast<std::uint32_t>(value.integer(name, 0, kMaxPlyId));
            break;
        case PlyRole::Parent:
            node.parent = static_cast<std::int32_t>(value.integer(name, -1, kMaxPlyRow));
            break;
        case PlyRole::X:
            node.position.x = value.number(name, -kMaxForestCoordinate, kMaxForestCoordinate);
            break;
        case PlyRole::Y:
            node.position.y = value.number(name, -kMaxForestCoordinate, kMaxForestCoordinate);
            break;
        case PlyRole::Z:
            node.position.z = value.number(name, -kMaxForestCoordinate, kMaxForestCoordinate);
            break;
        case PlyRole::Thickness:
            node.radius = value.number(name, 0, NodePlan::kMaxRadius);
            break;
        case PlyRole::Species:
            row_.species = static_cast<Species>(value.integer(name, 0, kMaxPlyId) % kSpeciesCount);
            break;
        case PlyRole::Leaves:
            node.leaves = value.integer(name, 0, 1) == 1;
            break;
        case PlyRole::Other:
            value.number(name);
            break;
        case PlyRole::List:
            for (std::int64_t left = values_.as(property.countType).integer(name, 0, kMaxPlyRow);
                 left > 0; --left)
                values_.as(property.type).number(name);
            break;
        }
    }

    Values& values_;
    PlyRows& rows_;
    Row row_;
    std::map<std::int64_t, Tree> trees_;
    std::map<std::int64_t, Tree>::iterator lastTree_ = trees_.end();
};

template <typename Values>
PlyRows readBody(const PlyHeader& header, Values values) {
    PlyRows rows = {.plan = {.ground = header.metadata.ground()},
                    .locationName = Values::kLocationName,
                    .scenario = header.metadata.scenario()};
    VertexReader reader(values, rows);
    for (const PlyElement& element : header.elements) {
        if (element.isVertex)
            reader.readRows(element);
        else
            values.skipElement(element);
    }
    values.requireEnd();
    reader.listTrees(header.metadata);
    return rows;
}

PlyRows readPlyRows(const Source& source) {
    const std::optional<std::size_t> headerSize = findBinaryPlyHeaderSize(asText(source.bytes));
    const Text text({source.bytes.first(headerSize.value_or(source.bytes.size())), source.name});
    Tokenizer tokens(text);
    const PlyHeader header = readPlyHeader(tokens);
    if (!header.byteOrder)
        return readBody(header, AsciiPlyValues(tokens));
    if (!headerSize)
        tokens.fail("it is binary PLY, but its header has been saved as other text than ASCII");
    return readBody(header, BinaryPlyValues({source.bytes.subspan(*headerSize), source.name},
                                            *header.byteOrder));
}

} // namespace
} // namespace formats

Forest readPly(const Source& source) {
    return readPlyScenario(source).forest;
}

ForestScenario readPlyScenario(const Source& source) {
    const formats::PlyRows rows = formats::readPlyRows(source);
    try {
        const Forest forest(rows.plan, [&](std::size_t node) {
            return formatText("{} {}", rows.locationName, rows.locations[node]);
        });
        if (rows.scenario.settings != formats::PlyScenarioMetadata().settings)
            resolve(rows.scenario.settings, forest);
        return {forest, rows.scenario.settings, rows.scenario.ignition};
    } catch (const Error& error) {
        fail(ErrorCode::BadFile, "{}: {}", source.name, error.what());
    }
}

} // namespace wildfire
