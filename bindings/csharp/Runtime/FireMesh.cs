using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wildfire
{
    /// <summary>An engine's own triangles, to voxelise and to colour by the fire.</summary>
    public sealed unsafe class FireMesh
    {
        public Float3[] Positions;

        /// <summary>Three a triangle. Cross(b - a, c - a) points out, as in Unity.</summary>
        public int[] Indices;

        /// <summary>Its transform, cell and material, and whether it is solid.</summary>
        public TriangleMesh Settings = TriangleMesh.Default();

        public FireMesh(Float3[] positions, int[] indices)
        {
            Positions = positions;
            Indices = indices;
        }

        /// <summary>The bounding box of the cells that they cover. Its size is 0 if none.</summary>
        public static GridBox FindCoveredBox(IReadOnlyList<FireMesh> meshes, GridPlacement placement)
        {
            GridBox box;
            using (var pinned = new PinnedMeshes(meshes))
            {
                fixed (TriangleMesh* first = pinned.Meshes)
                {
                    UIntPtr count = Native.Count(meshes.Count);
                    Native.Check(Native.wfMeshFindCoveredBox(first, count, &placement, &box));
                }
            }
            return box;
        }

        /// <summary>Writes the meshes over the values of a box, for QueueBox. Zeros are air.</summary>
        public static void Voxelise(IReadOnlyList<FireMesh> meshes, GridPlacement placement,
            GridBox box, Span<ushort> cells, Span<uint> materials)
        {
            RequireEqualLengths(cells.Length, materials.Length, nameof(materials));
            using (var pinned = new PinnedMeshes(meshes))
            {
                fixed (TriangleMesh* first = pinned.Meshes)
                fixed (ushort* firstCell = &MemoryMarshal.GetReference(cells))
                fixed (uint* firstMaterial = &MemoryMarshal.GetReference(materials))
                {
                    Native.Check(Native.wfMeshVoxelise(first, Native.Count(meshes.Count), &placement,
                        &box, firstCell, firstMaterial, Native.Count(cells.Length)));
                }
            }
        }

        /// <summary>The cell that each position shows, among the initial cells of a box.</summary>
        public VertexBinding[] BindVertices(GridPlacement placement, GridBox box,
            ReadOnlySpan<ushort> unburntCells)
        {
            var bindings = new VertexBinding[Positions.Length];
            using (var pinned = new PinnedMeshes(new[] { this }))
            {
                fixed (TriangleMesh* mesh = pinned.Meshes)
                fixed (ushort* firstCell = &MemoryMarshal.GetReference(unburntCells))
                fixed (VertexBinding* first = bindings)
                {
                    Native.Check(Native.wfMeshBindVertices(mesh, &placement, &box, firstCell,
                        Native.Count(unburntCells.Length), first, Native.Count(bindings.Length)));
                }
            }
            return bindings;
        }

        /// <summary>From each binding's current cell, which the host supplies. Never waits.</summary>
        public static void ComputeVertexFire(ReadOnlySpan<VertexBinding> bindings,
            ReadOnlySpan<ushort> cells, FireRules rules, Span<VertexFire> values)
        {
            RequireEqualLengths(bindings.Length, cells.Length, nameof(cells));
            RequireEqualLengths(bindings.Length, values.Length, nameof(values));
            fixed (VertexBinding* first = &MemoryMarshal.GetReference(bindings))
            fixed (ushort* firstCell = &MemoryMarshal.GetReference(cells))
            fixed (VertexFire* firstValue = &MemoryMarshal.GetReference(values))
            {
                Native.Check(Native.wfMeshComputeVertexFire(first, firstCell,
                    Native.Count(bindings.Length), &rules, firstValue));
            }
        }

        internal static void RequireEqualLengths(int expected, int actual, string name)
        {
            if (actual != expected)
                throw new ArgumentException($"Its length is {actual}, expected {expected}.", name);
        }

        private sealed class PinnedMeshes : IDisposable
        {
            public readonly TriangleMesh[] Meshes;
            private readonly List<GCHandle> handles = new List<GCHandle>();

            public PinnedMeshes(IReadOnlyList<FireMesh> meshes)
            {
                Meshes = new TriangleMesh[meshes.Count];
                // The counts come first, so that a null array throws before anything is pinned.
                for (int index = 0; index < Meshes.Length; ++index)
                {
                    Meshes[index] = meshes[index].Settings;
                    Meshes[index]._positionCount = Native.Count(meshes[index].Positions.Length);
                    Meshes[index]._indexCount = Native.Count(meshes[index].Indices.Length);
                }
                for (int index = 0; index < Meshes.Length; ++index)
                {
                    Meshes[index]._positions = (Float3*)Pin(meshes[index].Positions);
                    Meshes[index]._indices = (uint*)Pin(meshes[index].Indices);
                }
            }

            public void Dispose() => handles.ForEach(handle => handle.Free());

            private IntPtr Pin(Array array)
            {
                GCHandle handle = GCHandle.Alloc(array, GCHandleType.Pinned);
                handles.Add(handle);
                return handle.AddrOfPinnedObject();
            }
        }
    }

    public sealed unsafe partial class FireSimulator
    {
        /// <summary>Waits, and sets the value of each binding that is inside the grid.</summary>
        public void SampleVertices(ReadOnlySpan<VertexBinding> bindings, Span<VertexFire> values)
        {
            FireMesh.RequireEqualLengths(bindings.Length, values.Length, nameof(values));
            fixed (VertexBinding* first = &MemoryMarshal.GetReference(bindings))
            fixed (VertexFire* firstValue = &MemoryMarshal.GetReference(values))
            {
                Native.Check(
                    Native.wfFireSampleVertices(Id, first, Native.Count(bindings.Length), firstValue));
            }
        }
    }
}
