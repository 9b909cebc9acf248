#nullable enable

using System;

namespace Gridrules
{
    /// <summary>A refusal. The call that threw it has changed nothing, unless its kind is <c>internal</c>.</summary>
    public sealed class GridrulesException : Exception
    {
        internal GridrulesException(JsonData error) : base(error["message"].AsString())
        {
            var data = error["data"];
            Kind = data["kind"].AsString();
            Reason = data["reason"].IsNull ? null : data["reason"].AsString();
        }

        /// <summary>What went wrong, for programs, such as <c>illegal_move</c>.</summary>
        public string Kind { get; }

        /// <summary>Why a move was refused, as a fixed word such as <c>no_match</c>.</summary>
        public string? Reason { get; }
    }
}
