#include "fire/model/validation.hpp"

#include "base/checks.hpp"

#include <array>

namespace wildfire {
namespace {

bool isRangeWithin(int origin, int length, int side) {
    return origin >= 0 && length >= 0 && length <= side - origin;
}

std::array<std::pair<const char*, std::size_t>, 3> listValueCounts(const FireContent& content) {
    return {{{"cells", content.cells.size()},
             {"materials", content.materials.size()},
             {"transport", content.transport.size()}}};
}

void validateTransportWords(std::span<const Transport> words) {
    for (std::size_t index = 0; index < words.size(); ++index) {
        const Transport word = words[index];
        if (const char* fault = word == Transport() ? nullptr : findTransportError(word))
            fail(ErrorCode::InvalidArgument, "the transport word of cell {} is {}: {}", index,
                 word.bits(), fault);
    }
}

} // namespace

const char* findTransportError(Transport transport) {
    if (Transport(transport.fields()) != transport)
        return "it has more than 3 ash";
    if (transport.smoke() == 0 && transport.smokeContamination() > 0)
        return "it has smoke contamination but no smoke";
    if (transport.ash() == 0 && transport.ashContamination() > 0)
        return "it has ash contamination but no ash";
    return nullptr;
}

void validate(Wind wind) {
    constexpr double kMaxLength = 1.02;
    const double x = wind.x;
    const double y = wind.y;
    // Written so that a NaN fails too.
    if (!(x * x + y * y <= kMaxLength * kMaxLength))
        fail(ErrorCode::InvalidArgument,
             "the wind is {},{}, but its length must be 0 to 1 (a full diagonal is 0.71,0.71)",
             wind.x, wind.y);
}

void fire::requireOnePerCell(const char* name, std::size_t count, const Grid& grid) {
    if (count != grid.cellCount())
        fail(ErrorCode::InvalidArgument, "{} has {} values, but the {} grid has {} cells", name,
             count, toString(grid.size()), grid.cellCount());
}

void fire::validateContent(const FireContent& content, const Grid& grid) {
    for (const auto& [name, count] : listValueCounts(content)) {
        if (count != 0)
            requireOnePerCell(name, count, grid);
    }
    validateTransportWords(content.transport);
}

std::size_t fire::countCellsInBox(const Box& box, const Grid& grid) {
    const auto& [origin, size] = box;
    if (!isRangeWithin(origin.x, size.width, grid.width()) ||
        !isRangeWithin(origin.y, size.height, grid.height()) ||
        !isRangeWithin(origin.z, size.depth, grid.depth()))
        fail(ErrorCode::InvalidArgument, "a {} box at {},{},{} does not lie in the {} grid",
             toString(size), origin.x, origin.y, origin.z, toString(grid.size()));
    return static_cast<std::size_t>(size.width) * size.height * size.depth;
}

void fire::validateWorldOrigin(Position origin) {
    requireRange("worldOrigin.x", origin.x, -kMaxWorldCoordinate, kMaxWorldCoordinate);
    requireRange("worldOrigin.y", origin.y, -kMaxWorldCoordinate, kMaxWorldCoordinate);
    requireRange("worldOrigin.z", origin.z, -kMaxWorldCoordinate, kMaxWorldCoordinate);
}

void fire::validateBoxWrite(const Box& box, const FireContent& content, const Grid& grid,
                            bool hasTransport) {
    const std::size_t cellCount = countCellsInBox(box, grid);
    for (const auto& [name, count] : listValueCounts(content)) {
        if (count != 0 && count != cellCount)
            fail(ErrorCode::InvalidArgument, "{} has {} values, but the {} box has {} cells", name,
                 count, toString(box.size), cellCount);
    }
    if (!hasTransport && (!content.materials.empty() || !content.transport.empty()))
        fail(ErrorCode::InvalidArgument,
             "a box write has materials or transport, but FireSettings::transport is off");
    validateTransportWords(content.transport);
}

void fire::validateWindowMove(Position worldOrigin, bool hasWindow) {
    if (!hasWindow)
        fail(ErrorCode::InvalidState,
             "a window move needs a solver that was created with FireSettings::worldOrigin");
    validateWorldOrigin(worldOrigin);
}

void fire::validateBulkOrder(const FireSnapshot& snapshot) {
    std::size_t minCount = 0;
    for (const ScheduledBulkInput& scheduled : snapshot.bulkInputs) {
        if (scheduled.precedingChangeCount < minCount ||
            scheduled.precedingChangeCount > snapshot.changes.size())
            fail(ErrorCode::InvalidArgument,
                 "a bulk input's precedingChangeCount is {}, but must be {} to {}",
                 scheduled.precedingChangeCount, minCount, snapshot.changes.size());
        minCount = scheduled.precedingChangeCount;
    }
}

} // namespace wildfire
