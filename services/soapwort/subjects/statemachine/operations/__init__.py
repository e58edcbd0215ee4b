"""The operations of the StateMachine service."""
