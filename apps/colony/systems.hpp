// The functions that update a colony's Context, by the file that defines them.
#pragma once

#include "colony/colony.hpp"
#include "colony/context.hpp"

namespace wildfire::colony {

// setup.cpp

void createColony(Context& context, const NewColony& newColony);

/// Creates agents for the creatures of consequences that were saved without a colony.
void adoptCreatures(Context& context);

// agents.cpp

void updateAgents(Context& context, const ConsequenceTick& events);

// crews.cpp

/// Both return the number of creatures that they enlisted.
int setCrews(Context& context, const SetCrews& crews);
int formSquadNear(Context& context, const FormSquad& command);

/// Detaches the crew of a closed or removed `station`, which gives no more orders. They keep their
/// roles.
void abandonStation(Context& context, EntityId station);

// growth.cpp

/// Throws if `ticks` is out of range. Plants that fire killed earlier regrow too.
void setRegrowth(Context& context, int ticks);
void updateRegrowth(Context& context, const ConsequenceTick& events);

// construction.cpp

/// Returns the number of cells raised.
int raiseBerm(Context& context, const RaiseBerm& line);

/// The cell above a column's ground, even if a structure stands there.
Position findGround(const Context& context, Column column);

/// Builds template `name` on the free, level ground nearest to `position`. Returns a null id if
/// there is none.
EntityId buildNear(Context& context, const std::string& name, Position position,
                   Facing facing = Facing::North);

/// False if there is no room for it.
bool buildFan(Context& context, const BuildFan& fan);

/// Queues `changes`. An entity whose cell is replaced is cleared, and does not count as burnt.
void changeFire(Context& context, std::span<const FireChange> changes);

/// Destroys the entities that a blast reaches.
void detonate(Context& context, const Blast& blast);

} // namespace wildfire::colony
