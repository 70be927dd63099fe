// A small game on top of the consequences: its creatures walk, flee, repair, gather ash and fight
// fire. docs/consequences.md describes it.
//
//     FireSim fire(device, colony::withColonyDeltas(makeFireSettings(map)), getFireContent(map));
//     colony::Colony colony(fire, {colony::NewColony{settlement, defaultConsequences()}});
//     colony.tick(fire.tick());
#pragma once

#include "colony/commands.hpp"
#include "colony/state.hpp"

#include <wildfire/consequences.hpp>
#include <wildfire/replay_log.hpp>
#include <wildfire/settlement.hpp>

namespace wildfire::colony {

struct CommandLog;

/// The description of a new colony, on a fire that holds the settlement's map.
struct NewColony {
    Settlement settlement;
    ConsequenceSettings settings;
    TemplateCounts unknownTemplates = {}; ///< For the census.
};

/// A colony to restore from a save, on the fire of the same save. The creatures of another host's
/// save are adopted.
struct SavedColony {
    ConsequenceSnapshot consequences;
    std::vector<std::byte> host;
    std::string name = "the save"; ///< For error messages.
};

struct Plan {
    std::variant<NewColony, SavedColony> origin;
    std::vector<Command> commands = {}; ///< Applied at once.
};

/// Returns `settings` with the deltas that a colony needs enabled.
FireSettings withColonyDeltas(FireSettings settings);

/// The default crew sizes for a settlement's faction and population.
SetCrews getDefaultCrews(const Settlement& settlement);

/// The goods in the settlement that the settings do not define. They burn like planks.
std::vector<std::string> listUnknownGoods(const NewColony& newColony);

/// The description's settings, plus definitions of the settlement's unknown goods.
ConsequenceSettings makeConsequenceSettings(const NewColony& newColony);

/// Sets the fuel of buildings whose goods do not burn to 0. Call it on the map before creating the
/// fire; otherwise the consequences remove that fuel during the first tick.
void removeFireproofFuel(const NewColony& newColony, FireMap& map);

/// Integer-only, and changes the fire only through its queue and the consequences. No tick may be
/// in flight during a call that modifies or saves the colony.
class Colony {
public:
    /// The fire must outlive this and not be moved. Throws BadFile for a damaged save.
    Colony(FireSim& fire, const Plan& plan);

    /// Uses `consequences` that another object, such as a World, owns and that outlive this. They
    /// must have been created from makeConsequenceSettings, or restored from the same save.
    Colony(FireSim& fire, Consequences& consequences, const Plan& plan);
    ~Colony();

    /// Call once for every tick of the fire, in order.
    void tick(const FireTick& tick);

    /// Call instead of tick() if the owner of the consequences has already ticked them.
    void follow(const FireTick& tick, const ConsequenceTick& events);

    /// Returns the number of berm cells, fans or enlisted creatures, or 1 for other commands.
    /// Throws InvalidArgument if a column is outside the grid.
    int apply(const Command& command);

    const FireSim& fire() const { return fire_; }
    const Consequences& world() const { return world_; }
    const State& state() const { return state_; }
    std::uint64_t tickCount() const { return fire_.tickCount(); }
    SetCrews crews() const;

    /// Of the fire, the consequences and the creatures together.
    Digest digest() const;

    /// Adds the colony to a save of its fire.
    void addTo(Save& save) const;

    /// Call it when the fire's FireRecorder is made, and then addTo with that recorder's log.
    void startRecording();
    void addTo(ReplayLog& log) const;

    /// Of the consequences and the agents only.
    Digest digestWithoutFire() const;

private:
    void initialize(const Plan& plan);

    FireSim& fire_;
    std::unique_ptr<Consequences> ownedWorld_;
    Consequences& world_;
    State state_;
    std::unique_ptr<CommandLog> commandLog_;
};

} // namespace wildfire::colony
