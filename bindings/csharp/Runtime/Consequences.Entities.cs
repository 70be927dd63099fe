using System.Collections.Generic;
using System.Linq;

namespace Wildfire
{
    public sealed class EntityDefinition
    {
        /// <summary>Of its template, such as "Tree" or "Building".</summary>
        public string Name;

        public GridPosition Place;
        public int QuarterTurns;
        public bool Flipped;

        /// <summary>Instead of the template's box: cells that the grid already holds.</summary>
        public uint[] Cells;

        /// <summary>Its yield, or the goods invested; null is the template's.</summary>
        public IDictionary<string, int> Goods;

        public IDictionary<string, int> Stored;
        public bool Dead;

        /// <summary>User data; it is saved.</summary>
        public ulong User;
    }

    // Its entities and creatures.
    public sealed unsafe partial class Consequences
    {
        public EntityId Add(EntityDefinition definition)
        {
            WfEntityDefinition given = WfEntityDefinition.Default();
            given.Place = definition.Place;
            given.QuarterTurns = definition.QuarterTurns;
            given.Flipped = definition.Flipped;
            given.Dead = definition.Dead;
            given.User = definition.User;
            EntityId entity;
            using (var pins = new Pins())
            {
                given._name = pins.Text(definition.Name);
                given._cells = (uint*)pins.Of(definition.Cells);
                given._cellCount = Native.Count(definition.Cells);
                given._goods = Pin(definition.Goods, pins);
                given._goodsCount = Native.Count(definition.Goods?.Count ?? 0);
                given._stored = Pin(definition.Stored, pins);
                given._storedCount = Native.Count(definition.Stored?.Count ?? 0);
                Native.Check(Native.wfEntityAdd(Id, &given, &entity));
            }
            return entity;
        }

        public void Remove(EntityId entity) => Native.Check(Native.wfEntityRemove(Id, entity));

        public EntityId[] Entities() => Native.ReadAll<EntityId>((buffer, capacity, count) =>
            Native.wfEntityList(Id, (EntityId*)buffer, capacity, count));

        /// <summary>The default id if the cell has no owner.</summary>
        public EntityId OwnerOf(uint cell)
        {
            EntityId entity;
            Native.Check(Native.wfEntityOwnerOf(Id, cell, &entity));
            return entity;
        }

        public EntityState State(EntityId entity)
        {
            EntityState state = EntityState.Sized;
            Native.Check(Native.wfEntityState(Id, entity, &state));
            return state;
        }

        public uint[] Footprint(EntityId entity) => Native.ReadAll<uint>((buffer, capacity, count) =>
            Native.wfEntityFootprint(Id, entity, (uint*)buffer, capacity, count));

        public Dictionary<string, long> Goods(EntityId entity, GoodsList list) =>
            ByName((buffer, capacity, count) =>
                Native.wfEntityGoods(Id, entity, list, (Amount*)buffer, capacity, count));

        public void SetFlag(EntityId entity, EntityFlag flag, bool value) =>
            Native.Check(Native.wfEntitySetFlag(Id, entity, flag, Native.Byte(value)));

        /// <summary>A plant's yield as if unburnt, after growth or a harvest.</summary>
        public void SetYield(EntityId entity, IDictionary<string, int> goods)
        {
            using (var pins = new Pins())
            {
                Amount* amounts = Pin(goods, pins);
                Native.Check(Native.wfEntitySetYield(Id, entity, amounts, Native.Count(goods.Count)));
            }
        }

        public void Store(EntityId entity, string good, int amount)
        {
            fixed (byte* name = Native.Utf8(good))
                Native.Check(Native.wfEntityStore(Id, entity, name, amount));
        }

        /// <summary>Takes up to that amount from its stock. Returns the amount taken.</summary>
        public int Take(EntityId entity, string good, int amount)
        {
            int taken;
            fixed (byte* name = Native.Utf8(good))
                Native.Check(Native.wfEntityTake(Id, entity, name, amount, &taken));
            return taken;
        }

        /// <summary>Repairs a structure. Returns the amount used: 0 while it is hot.</summary>
        public int Deliver(EntityId entity, string good, int amount)
        {
            int used;
            fixed (byte* name = Native.Utf8(good))
                Native.Check(Native.wfEntityDeliver(Id, entity, name, amount, &used));
            return used;
        }

        /// <param name="cell">The one that it stands in, above the ground.</param>
        public CreatureId AddCreature(uint cell, ulong user = 0)
        {
            CreatureId creature;
            Native.Check(Native.wfCreatureAdd(Id, cell, user, &creature));
            return creature;
        }

        public void Remove(CreatureId creature) =>
            Native.Check(Native.wfCreatureRemove(Id, creature));

        public CreatureId[] Creatures() => Native.ReadAll<CreatureId>((buffer, capacity, count) =>
            Native.wfCreatureList(Id, (CreatureId*)buffer, capacity, count));

        public CreatureState State(CreatureId creature)
        {
            CreatureState state = CreatureState.Sized;
            Native.Check(Native.wfCreatureState(Id, creature, &state));
            return state;
        }

        public void Move(CreatureId creature, uint cell) =>
            Native.Check(Native.wfCreatureMove(Id, creature, cell));

        public void Assign(CreatureId creature, EntityId job) =>
            Native.Check(Native.wfCreatureAssign(Id, creature, job));

        public void Treat(CreatureId creature) =>
            Native.Check(Native.wfCreatureTreat(Id, creature));

        public void Enlist(CreatureId creature, CrewRole role,
            EntityId station = default(EntityId)) =>
            Native.Check(Native.wfCreatureEnlist(Id, creature, role, station));

        /// <summary>Reports that it has no path to its order's target.</summary>
        public void GiveUp(CreatureId creature) =>
            Native.Check(Native.wfCreatureGiveUp(Id, creature));

        private static Amount* Pin(IDictionary<string, int> goods, Pins pins) =>
            (Amount*)pins.Of(goods?.Select(good =>
                new Amount { _name = pins.Text(good.Key), Count = good.Value }).ToArray());
    }
}
