// Rollback netcode: two peers share one fire over UDP, one on the CPU back end and one on Vulkan.
//
// A peer never waits for the remote input of a tick. It predicts that there is none, and keeps a
// checkpoint. If an input then arrives late, it restores the checkpoint and simulates again.
//
// Usage: rollback_peers [TICK_COUNT]
#include "loopback_link.hpp"

#include <wildfire/fire.hpp>
#include <wildfire/save.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>

namespace {

using namespace wildfire;

constexpr Size kGridSize = {64, 32, 8};
constexpr Size kPlotSize = {8, 8, 1};
constexpr std::uint64_t kMaxRollbackTicks = 8;

// ---- The game ----

enum class Action : std::int32_t { None, Ignite, Replant, TurnWind };

struct Input {
    Action action = Action::None;
    Position position;
};

/// One tick's inputs, by player. An absent one has not arrived.
using Inputs = std::array<std::optional<Input>, 2>;

FireSim createMeadow(Backend backend) {
    std::vector<Cell> land(Grid(kGridSize).cellCount());
    std::fill_n(land.begin(), kGridSize.width * kGridSize.height, cells::kGrass);
    return {Device({.backend = backend}), {.size = kGridSize, .digests = true}, land};
}

/// Stands in for a player, who acts in about one tick of five.
Input readInput(std::uint32_t player, std::uint64_t tick) {
    const auto random = [&](std::uint32_t stream, std::uint32_t limit) {
        return static_cast<int>(cellHash(stream, static_cast<std::uint32_t>(tick), player) % limit);
    };
    const int action = random(0, 16);
    return {.action = action <= 3 ? static_cast<Action>(action) : Action::None,
            .position = {random(1, kGridSize.width - kPlotSize.width),
                         random(2, kGridSize.height - kPlotSize.height), 0}};
}

/// Applies the inputs in the order of the players, and returns the digest after the tick.
Digest simulateTick(FireSim& fire, const Inputs& inputs) {
    static const std::vector<Cell> kPlot(Grid(kPlotSize).cellCount(), cells::kGrass);
    for (const std::optional<Input>& input : inputs) {
        const auto [action, position] = input.value_or(Input{});
        if (action == Action::Ignite)
            fire.queue({.cell = fire.grid().index(position), .addHeat = 15});
        else if (action == Action::Replant)
            fire.queueBox({position, kPlotSize}, {.cells = kPlot});
        else if (action == Action::TurnWind)
            fire.queueWind({.x = position.x < kGridSize.width / 2 ? -0.5F : 0.5F});
    }
    return fire.tick().digest.value_or(Digest{});
}

// ---- The netcode ----

struct Packet {
    std::uint64_t tick = 0;
    Input input;
    std::uint64_t confirmedTick = 0; ///< The sender's last tick with both inputs.
    Digest checksum;                 ///< Of the sender's digests up to confirmedTick.
};

/// All that a late joiner needs.
struct JoinData {
    std::vector<std::byte> save;
    std::vector<Inputs> inputs = {}; ///< Of each confirmed tick after the save.
};

class Peer {
public:
    Peer(std::uint32_t player, Backend backend)
        : link(player), fire(createMeadow(backend)), player_(player) {}

    /// One frame. It simulates no tick after `lastTick`, and none that it could not roll back.
    void update(std::uint64_t lastTick) {
        if (const std::optional<std::uint64_t> mispredictedTick = receiveInputs())
            rollBack(*mispredictedTick);
        confirmTicks();

        const std::uint64_t tick = fire.tickCount() + 1;
        if (tick <= std::min(lastTick, confirmedTick + kMaxRollbackTicks)) {
            const Input input = readInput(player_, tick);
            link.sendPacket({tick, input, confirmedTick, getChecksum()});
            pendingTicks_[tick].inputs[player_] = input;
            simulateNextTick();
        }
        link.advanceFrame();
    }

    /// Saves the confirmed state, since predicted ticks may be wrong, and records the later inputs.
    void startRecording() {
        const FireCheckpoint present = fire.createCheckpoint();
        if (confirmedTick < fire.tickCount())
            fire.restoreCheckpoint(pendingTicks_.at(confirmedTick + 1).checkpoint);
        joinData = {.save = encodeSave({.fire = fire.snapshot()})};
        fire.restoreCheckpoint(present);
    }

    Digest getChecksum() const { return checksums_[confirmedTick % checksums_.size()]; }

    LoopbackLink<Packet> link;
    FireSim fire;
    std::optional<JoinData> joinData;
    std::uint64_t confirmedTick = 0;
    std::uint64_t rollbackCount = 0;
    std::uint64_t maxRollbackTicks = 0;

private:
    struct PendingTick {
        Inputs inputs;
        FireCheckpoint checkpoint; ///< The state before the tick.
        Digest digest;             ///< Of the state after it.
    };

    /// Returns the first tick that was simulated with a wrong prediction, if any.
    std::optional<std::uint64_t> receiveInputs() {
        std::optional<std::uint64_t> mispredictedTick;
        while (const std::optional<Packet> packet = link.receivePacket()) {
            if (packet->confirmedTick <= confirmedTick &&
                packet->checksum != checksums_[packet->confirmedTick % checksums_.size()])
                throw std::runtime_error("desync by tick " + std::to_string(packet->confirmedTick));

            pendingTicks_[packet->tick].inputs[1 - player_] = packet->input;
            if (packet->tick <= fire.tickCount() && packet->input.action != Action::None)
                mispredictedTick = std::min(packet->tick, mispredictedTick.value_or(packet->tick));
        }
        return mispredictedTick;
    }

    void simulateNextTick() {
        PendingTick& pending = pendingTicks_.at(fire.tickCount() + 1);
        pending.checkpoint = fire.createCheckpoint();
        pending.digest = simulateTick(fire, pending.inputs);
    }

    void rollBack(std::uint64_t firstTick) {
        const std::uint64_t presentTick = fire.tickCount();
        fire.restoreCheckpoint(pendingTicks_.at(firstTick).checkpoint);
        while (fire.tickCount() < presentTick)
            simulateNextTick();

        ++rollbackCount;
        maxRollbackTicks = std::max(maxRollbackTicks, presentTick - firstTick + 1);
    }

    /// A tick with both inputs is final. Erasing it frees its checkpoint.
    void confirmTicks() {
        while (confirmedTick < fire.tickCount()) {
            const PendingTick& pending = pendingTicks_.at(confirmedTick + 1);
            if (!pending.inputs[1 - player_])
                return;
            if (joinData)
                joinData->inputs.push_back(pending.inputs);
            const Digest checksum = combine(getChecksum(), pending.digest);
            pendingTicks_.erase(++confirmedTick);
            checksums_[confirmedTick % checksums_.size()] = checksum;
        }
    }

    std::uint32_t player_;
    std::map<std::uint64_t, PendingTick> pendingTicks_;
    std::array<Digest, 2 * kMaxRollbackTicks> checksums_ = {}; ///< A ring, by confirmed tick.
};

FireSim joinLate(const JoinData& joinData) {
    FireSim fire(Device(), decodeSave(joinData.save).fire.value_or(FireSnapshot{}));
    for (const Inputs& inputs : joinData.inputs)
        simulateTick(fire, inputs);
    return fire;
}

// ---- The session ----

std::uint64_t getMemoryBytes(const Peer& peer) {
    const FireMemory memory = peer.fire.memory();
    return memory.state + memory.deltas + memory.changes + memory.checkpoints;
}

/// Runs frames until both peers have confirmed `tick`. Returns their solvers' peak memory in bytes.
std::uint64_t runUntil(Peer& host, Peer& guest, std::uint64_t tick, std::uint64_t lastTick) {
    std::uint64_t peakBytes = 0;
    while (std::min(host.confirmedTick, guest.confirmedTick) < tick) {
        host.update(lastTick);
        guest.update(lastTick);
        peakBytes = std::max(peakBytes, getMemoryBytes(host) + getMemoryBytes(guest));
    }
    return peakBytes;
}

void runSession(std::uint64_t tickCount) {
    Peer host(0, Backend::Cpu);
    Peer guest(1, Backend::Vulkan);
    host.link.connectTo(guest.link);
    guest.link.connectTo(host.link);

    const std::uint64_t earlyBytes = runUntil(host, guest, tickCount / 4, tickCount);
    const std::uint64_t lateBytes = runUntil(host, guest, tickCount - tickCount / 10, tickCount);
    host.startRecording();
    runUntil(host, guest, tickCount, tickCount);
    const JoinData joinData = host.joinData.value_or(JoinData{});

    if (host.getChecksum() != guest.getChecksum())
        throw std::runtime_error("the peers' final checksums differ");
    if (joinLate(joinData).digest() != guest.fire.digest())
        throw std::runtime_error("the late joiner's digest differs from the peers'");
    if (lateBytes > earlyBytes + earlyBytes / 2)
        throw std::runtime_error("peak memory grew from " + std::to_string(earlyBytes) + " to " +
                                 std::to_string(lateBytes) + " bytes");

    std::cout << "the peers agree for " << tickCount << " ticks, after "
              << host.rollbackCount + guest.rollbackCount << " rollbacks of up to "
              << std::max(host.maxRollbackTicks, guest.maxRollbackTicks) << " ticks\n"
              << "a late joiner agrees, from a save of " << joinData.save.size()
              << " bytes and the inputs of " << joinData.inputs.size() << " ticks\n"
              << "peak memory: " << earlyBytes / 1024 << " KiB in the first quarter, "
              << lateBytes / 1024 << " KiB later\n";
}

} // namespace

int main(int argumentCount, char** arguments) {
    try {
        const long tickCount = argumentCount > 1 ? std::strtol(arguments[1], nullptr, 10) : 10'000;
        if (tickCount < 400)
            throw std::invalid_argument("TICK_COUNT must be an integer of at least 400");
        runSession(tickCount);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
    return 0;
}
