using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>A fire that a game ticks. Changes apply at the start of the next tick.</summary>
    public interface IGpuFireSimulator
    {
        int Width { get; }
        int Height { get; }
        int Depth { get; }
        void RegisterChange(FireSimChange change);
        GpuFireStepResult Tick();
        IDisposable Subscribe(IFireSimListener listener);
    }

    /// <summary>Called at the end of each tick. It may register changes, but not tick.</summary>
    public interface IFireSimListener
    {
        void OnFireSimDeltas(ReadOnlySpan<CellDelta> deltas);
    }

    // The parameters below have the names of a record's, so that `SetFuel: 0` compiles.

    /// <summary>A cell that differs from what it was after the previous tick.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct CellDelta : IEquatable<CellDelta>
    {
        public CellDelta(int CellIndex, ushort OldCell, ushort NewCell)
        {
            this.CellIndex = CellIndex;
            this.OldCell = OldCell;
            this.NewCell = NewCell;
        }

        public int CellIndex { get; }
        public ushort OldCell { get; }
        public ushort NewCell { get; }

        public static bool operator ==(CellDelta one, CellDelta other) => one.Equals(other);

        public static bool operator !=(CellDelta one, CellDelta other) => !one.Equals(other);

        public void Deconstruct(out int cellIndex, out ushort oldCell, out ushort newCell)
        {
            cellIndex = CellIndex;
            oldCell = OldCell;
            newCell = NewCell;
        }

        public bool Equals(CellDelta other) =>
            CellIndex == other.CellIndex && OldCell == other.OldCell && NewCell == other.NewCell;

        public override bool Equals(object other) => other is CellDelta delta && Equals(delta);

        public override int GetHashCode() => unchecked(CellIndex * 31 + (OldCell << 16 | NewCell));

        public override string ToString() => $"cell {CellIndex}: {OldCell:x4} to {NewCell:x4}";
    }

    /// <summary>One tick's result. The next tick reuses the list, so copy what you keep.</summary>
    public readonly struct GpuFireStepResult
    {
        public GpuFireStepResult(IReadOnlyList<CellDelta> Deltas, uint Tick)
        {
            this.Deltas = Deltas;
            this.Tick = Tick;
        }

        public IReadOnlyList<CellDelta> Deltas { get; }

        /// <summary>The first is 1.</summary>
        public uint Tick { get; }

        public void Deconstruct(out IReadOnlyList<CellDelta> deltas, out uint tick)
        {
            deltas = Deltas;
            tick = Tick;
        }
    }

    /// <summary>A change to one cell. Its parts apply in the order declared.</summary>
    public readonly struct FireSimChange
    {
        public FireSimChange(int CellIndex, ushort? SetCell = null, byte? AddHeat = null,
            byte? AddFuel = null, byte? SetWater = null, byte? SetFuel = null, byte? SetHeat = null,
            byte? SetFlammability = null, byte? SetHeatLoss = null, byte? SetTerrain = null)
        {
            this.CellIndex = CellIndex;
            this.SetCell = SetCell;
            this.AddHeat = AddHeat;
            this.AddFuel = AddFuel;
            this.SetWater = SetWater;
            this.SetFuel = SetFuel;
            this.SetHeat = SetHeat;
            this.SetFlammability = SetFlammability;
            this.SetHeatLoss = SetHeatLoss;
            this.SetTerrain = SetTerrain;
        }

        public int CellIndex { get; }
        public ushort? SetCell { get; }
        public byte? AddHeat { get; }
        public byte? AddFuel { get; }
        public byte? SetWater { get; }
        public byte? SetFuel { get; }
        public byte? SetHeat { get; }
        public byte? SetFlammability { get; }
        public byte? SetHeatLoss { get; }
        public byte? SetTerrain { get; }

        internal FireChange ToNative()
        {
            if (CellIndex < 0)
                throw MakeArgumentError($"CellIndex is {CellIndex}, but must not be negative");
            if (SetTerrain > 1)
                throw MakeArgumentError($"SetTerrain is {SetTerrain}, but must be 0 or 1");
            return new FireChange
            {
                Cell = (uint)CellIndex,
                Set = (SetCell.HasValue ? FireSet.Cell : 0) |
                      (SetWater.HasValue ? FireSet.Water : 0) |
                      (SetFuel.HasValue ? FireSet.Fuel : 0) |
                      (SetHeat.HasValue ? FireSet.Heat : 0) |
                      (SetFlammability.HasValue ? FireSet.Flammability : 0) |
                      (SetHeatLoss.HasValue ? FireSet.HeatLoss : 0) |
                      (SetTerrain.HasValue ? FireSet.Terrain : 0),
                SetCell = SetCell ?? 0,
                AddHeat = AddHeat ?? 0,
                AddFuel = AddFuel ?? 0,
                SetWater = SetWater ?? 0,
                SetFuel = SetFuel ?? 0,
                SetHeat = SetHeat ?? 0,
                SetFlammability = SetFlammability ?? 0,
                SetHeatLoss = SetHeatLoss ?? 0,
                SetTerrain = SetTerrain == 1,
            };
        }

        private static Exception MakeArgumentError(string cause) =>
            new WildfireException(ErrorCode.InvalidArgument, cause);
    }
}
