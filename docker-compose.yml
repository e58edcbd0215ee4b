services:
  soapwort:
    build: .
    ports:
      - "127.0.0.1:8000:8000"
    volumes:
      - data:/data
    # Long enough for the calls in hand to wait their turn and finish.
    stop_grace_period: 50s
    restart: unless-stopped

volumes:
  data:
