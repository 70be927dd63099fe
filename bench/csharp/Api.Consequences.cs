// The scene and calls of bench/api/consequence_calls.cpp, through C#.
using System;
using System.Collections.Generic;
using System.Linq;
using Wildfire;

internal static partial class Api
{
    private const string ColonySettings = @"
        goods.Log = { fuel = 6, flammability = 1 }
        templates.Tree = { kind = 'tree', goods = { Log = 2 } }
        templates.Barn = { kind = 'building', goods = { Log = 20 } }";

    private static void TimeConsequences(GridSize size, Save start)
    {
        int columnCount = size.Width * size.Height;
        ushort timber = PackedCell.Pack(fuel: 12, flammability: 3, terrain: 1, heatLoss: 1);
        ushort[] land = Enumerable.Range(0, columnCount * size.Depth)
            .Select(cell => cell < columnCount ? timber : (ushort)0).ToArray();
        FireSettings settings = FireSettings.Default();
        settings.Size = size;
        settings.AllTransportDeltas = true;
        settings.HasWorldOrigin = true;
        using (var fire = new FireSimulator(device, settings, land))
        using (var colony = new Consequences(fire, ColonySettings))
        {
            for (int first = 1; first + 10 < columnCount; first += 10)
            {
                colony.Add(new EntityDefinition
                {
                    Name = first % 200 == 1 ? "Barn" : "Tree",
                    Cells = Enumerable.Range(first, 10).Select(cell => (uint)cell).ToArray(),
                });
                if (first % 1000 == 1)
                    colony.AddCreature((uint)(first + columnCount));
            }
            int centre = fire.Index(size.Width / 2, size.Height / 2, 0);
            fire.Queue(new FireChange { Cell = (uint)centre, AddHeat = 15 });
            tick = (Action)(() => fire.Tick()) + (() => colony.Tick());
            RunTicks(100);
            fire.SaveTo(start);
            colony.SaveTo(start);
            Action<Save> restore = (Action<Save>)fire.RestoreSave + colony.RestoreSave;
            reset = () => restore(start);
            TimeColonyCalls(fire, colony);
            TimeSaves("colony", colony, start, restore);
            TimeCheckpoints("colony",
                new Func<Checkpoint>[] { fire.CreateCheckpoint, colony.CreateCheckpoint },
                fire.RestoreCheckpoint, colony.RestoreCheckpoint);
        }
    }

    private static void TimeColonyCalls(FireSimulator fire, Consequences colony)
    {
        EntityId barn = colony.OwnerOf(1);
        CreatureId creature = colony.Creatures()[0];
        var tree = new EntityDefinition { Name = "Tree", Cells = new uint[] { 0 } };
        var plot = new GridBox(new GridPosition(), new GridSize(8, 8, 1));
        int originX = 0;
        bool isDrought = false;
        Time("entity.addAndRemove", () => colony.Remove(colony.Add(tree)));
        Time("entity.update", () => colony.SetFlag(barn, EntityFlag.Active, true));
        var logs = new Dictionary<string, int> { { "Log", 2 } };
        Time("entity.setYield", () => colony.SetYield(colony.OwnerOf(11), logs));
        Time("entity.storeAndTake",
            (Action)(() => colony.Store(barn, "Log", 5)) + (() => colony.Take(barn, "Log", 5)));
        Time("entity.deliver", () => colony.Deliver(barn, "Log", 5));
        Time("entity.state", () => colony.State(barn));
        Time("entity.goods", () => colony.Goods(barn, GoodsList.Left));
        Time("entity.footprint", () => colony.Footprint(barn));
        Time("entity.getOwner", () => colony.OwnerOf(1));
        Time("entity.list", () => colony.Entities());
        Time("creature.addAndRemove", () => colony.Remove(colony.AddCreature(0)));
        Time("creature.move", () => colony.Move(creature, 0));
        Time("creature.assign", () => colony.Assign(creature, barn));
        Time("creature.treat", () => colony.Treat(creature));
        TimeWithTick("creature.enlistAndGiveUp",
            (Action)(() => colony.Enlist(creature, CrewRole.Stamper)) +
            (() => colony.GiveUp(creature)));
        Time("creature.state", () => colony.State(creature));
        Time("creature.list", () => colony.Creatures());
        Time("ash.harvest", () => colony.Harvest(0));
        Time("ash.designate",
            (Action)(() => colony.Designate(plot, Designation.Crops)) +
            (() => colony.Designations()));
        Time("ash.fertilize", () => colony.Fertilize(0, barn));
        Time("ash.growthBonus", () => colony.GrowthBonus(0));
        Time("colony.pathCost", () => colony.PathCost(0));
        TimeWithTick("colony.setDrought", () => colony.SetDrought(isDrought = !isDrought));
        Time("colony.alerts", () => colony.Alerts());
        Time("colony.counters", () => colony.Counters());
        TimeWithTick("colony.windowMove",
            () => fire.QueueWindowMove(new GridPosition(originX = 16 - originX, 0, 0)));
    }
}
