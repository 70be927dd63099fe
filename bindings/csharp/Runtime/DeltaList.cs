using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading;

namespace Wildfire
{
    /// <summary>The last tick's deltas, read from the solver's memory without a copy.</summary>
    internal sealed unsafe class DeltaList : IReadOnlyList<CellDelta>
    {
        private readonly Cursor spare;
        private CellDelta* first;

        internal DeltaList() => spare = new Cursor(this);

        public int Count { get; private set; }

        internal ReadOnlySpan<CellDelta> Span => new ReadOnlySpan<CellDelta>(first, Count);

        public CellDelta this[int index] =>
            (uint)index < (uint)Count ? first[index] : throw new IndexOutOfRangeException();

        internal void PointAt(CellDelta* deltas, int count)
        {
            first = deltas;
            Count = count;
        }

        /// <summary>Only nested or concurrent enumeration allocates.</summary>
        public IEnumerator<CellDelta> GetEnumerator() =>
            spare.Take() ? spare : new Cursor(this);

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        private sealed class Cursor : IEnumerator<CellDelta>
        {
            private readonly DeltaList list;
            private int index = -1;
            private int taken;

            internal Cursor(DeltaList list) => this.list = list;

            public CellDelta Current => list[index];

            object IEnumerator.Current => Current;

            internal bool Take() => Interlocked.Exchange(ref taken, 1) == 0;

            public bool MoveNext() => ++index < list.Count;

            public void Reset() => index = -1;

            public void Dispose()
            {
                Reset();
                Volatile.Write(ref taken, 0);
            }
        }
    }
}
