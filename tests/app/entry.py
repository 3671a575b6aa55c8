import streamlit as st

from app import main

if __name__ == "__main__":
    st.session_state["python"] = True  # Every snippet is unfolded.
    main()
