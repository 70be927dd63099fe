namespace Wildfire
{
    /// <summary>The fields of a cell's 16 bits.</summary>
    public static class PackedCell
    {
        /// <summary>Throws if a field is out of range.</summary>
        public static ushort Pack(int fuel = 0, int heat = 0, int flammability = 0, int water = 0,
            int terrain = 0, int heatLoss = 0) =>
            (ushort)(Field(fuel, 15, nameof(fuel)) |
                     Field(heat, 15, nameof(heat)) << 4 |
                     Field(flammability, 3, nameof(flammability)) << 8 |
                     Field(water, 3, nameof(water)) << 10 |
                     Field(terrain, 1, nameof(terrain)) << 12 |
                     Field(heatLoss, 7, nameof(heatLoss)) << 13);

        public static int Fuel(ushort cell) => cell & 15;

        public static int Heat(ushort cell) => cell >> 4 & 15;

        public static int Flammability(ushort cell) => cell >> 8 & 3;

        public static int Water(ushort cell) => cell >> 10 & 3;

        public static int Terrain(ushort cell) => cell >> 12 & 1;

        public static int HeatLoss(ushort cell) => cell >> 13;

        public static ushort SetFuel(ushort cell, int fuel) =>
            (ushort)(cell & ~Pack(fuel: 15) | Pack(fuel: fuel));

        public static ushort SetHeat(ushort cell, int heat) =>
            (ushort)(cell & ~Pack(heat: 15) | Pack(heat: heat));

        public static ushort SetWater(ushort cell, int water) =>
            (ushort)(cell & ~Pack(water: 3) | Pack(water: water));

        /// <summary>Whether the cell burns under those rules.</summary>
        public static bool IsBurning(ushort cell, FireRules rules) =>
            Terrain(cell) == 1 && Fuel(cell) > 0 &&
            Heat(cell) >= rules.Ignition - Flammability(cell) + rules.WetIgnition * Water(cell);

        /// <summary>Whether the cell holds a flying ember, under the preset "natural".</summary>
        public static bool HasEmber(ushort cell) =>
            Terrain(cell) == 0 && Flammability(cell) > 0 && Heat(cell) > 0;

        private static int Field(int value, int max, string name)
        {
            if (value < 0 || value > max)
            {
                throw new WildfireException(ErrorCode.InvalidArgument,
                    $"{name} is {value}, but must be 0 to {max}");
            }
            return value;
        }
    }
}
